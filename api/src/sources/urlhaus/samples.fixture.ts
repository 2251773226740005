import { abuseTable } from '#test/threat-fixtures.ts';

export const samples = [
  abuseTable(
    [
      {
        id: 1,
        dateadded: '2026-01-05 10:00:00',
        url: 'http://a.example/x',
        url_status: 'online',
        tags: 'elf,Mozi',
      },
    ],
    { updated: '2026-01-05 10:00:00' },
  ),
  { query_status: 'ok', urls: [{ id: 1, url: 'http://a.example/x', tags: ['elf'] }] },
];

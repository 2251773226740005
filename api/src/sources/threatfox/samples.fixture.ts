import { abuseTable, ioc } from '#test/threat-fixtures.ts';

export const samples = [
  abuseTable([ioc(1, '192.0.2.1:80', 'ip:port')], { updated: '2026-01-05 10:00:00' }),
  { 7: [ioc(7, 'a.example', 'domain', { confidence_level: 75 })] },
];

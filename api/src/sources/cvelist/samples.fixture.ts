import { listRecord } from '#test/cve-fixtures.ts';
import { DATE } from '#test/fuzz/file-samples.ts';

const versions = [
  { version: '1.0', lessThan: '2.1', status: 'affected', changes: [{ at: '1.5', status: 'unaffected' }] },
  { version: '>= 3.0, < 3.2', status: 'affected' },
];

export const samples = [
  listRecord(
    'CVE-2099-0001',
    { affected: [{ vendor: 'Contoh', product: 'Gerbang', defaultStatus: 'unaffected', versions }] },
    { datePublished: DATE, dateUpdated: DATE },
  ),
];

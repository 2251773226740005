import { kevCatalogue } from '#test/fixtures.ts';
import { DATE } from '#test/fuzz/file-samples.ts';

export const samples = [
  kevCatalogue(DATE, { cveID: 'CVE-2099-0001', notes: 'https://a.example/ ; lain', cwes: ['CWE-79'] }),
];

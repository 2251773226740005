import { affecting, cpeMatch, nvdCve, nvdPage, scored } from '#test/cve-fixtures.ts';
import { DATE } from '#test/fuzz/file-samples.ts';

const times = { published: DATE, lastModified: DATE };
const range = { versionStartIncluding: '1.0', versionEndExcluding: '2.1' };

export const samples = [
  nvdPage([
    nvdCve('CVE-2099-0001', times, scored(9.8), affecting(cpeMatch('contoh:gerbang', range)), {
      references: [{ url: 'https://a.example/' }],
    }),
  ]),
];

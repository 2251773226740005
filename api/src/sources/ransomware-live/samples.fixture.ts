import { DATE } from '#test/fuzz/file-samples.ts';
import { PROSE } from '#test/fuzz/text-targets.ts';

export const samples = [
  [
    {
      victim: 'PT Contoh',
      group: 'geng',
      domain: 'contoh.example',
      discovered: DATE,
      attackdate: DATE,
      country: 'ID',
      activity: 'Energy',
      description: PROSE,
      claim_url: 'http://a.example/x',
    },
  ],
];

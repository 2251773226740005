import { DATE } from '#test/fuzz/file-samples.ts';
import { STIX_PATTERN } from '#test/fuzz/text-targets.ts';
import { stixIndicator } from '#test/threat-fixtures.ts';

export const samples = [
  {
    type: 'bundle',
    objects: [stixIndicator(1, STIX_PATTERN, { labels: ['phishing'], valid_until: DATE, confidence: 70 })],
  },
];

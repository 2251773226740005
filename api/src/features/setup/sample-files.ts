import type { SampleFile } from '#core/samples.ts';
import { sampleCollected } from './sample-collected.ts';
import { sampleCveFiles } from './sample-cves.ts';
import { sampleLists } from './sample-lists.ts';
import { sampleStealerLogs } from './sample-stealer-logs.ts';
import { sampleThreats } from './sample-threats.ts';
import { sampleVictims } from './sample-victims.ts';

export const sampleFiles = (): SampleFile[] => [
  ...sampleLists(),
  ...sampleVictims(),
  sampleStealerLogs(),
  ...sampleCollected(),
  ...sampleThreats(),
  ...sampleCveFiles(),
];

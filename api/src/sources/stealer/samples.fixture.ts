import { insideZip } from '#test/fuzz/file-samples.ts';
import { stealerFamilies, stealerLog } from '#test/stealer-logs.ts';

export const samples = stealerFamilies.flatMap((family) =>
  insideZip(stealerLog(family, { folder: 'ID[AB12] 2024-07-04' })),
);

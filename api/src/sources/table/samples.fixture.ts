import { CSV } from '#test/fuzz/file-samples.ts';

export const samples = CSV;

import { breach } from '#test/fixtures.ts';
import { DATE } from '#test/fuzz/file-samples.ts';

export const samples = [[breach('Toko', { AddedDate: DATE, Accounts: ['a@example.com'] })]];

import { post } from '#test/fixtures.ts';
import { PROSE } from '#test/fuzz/text-targets.ts';

export const samples = [
  [post('PT Contoh', { website: 'contoh.example', description: PROSE, discovered: '2026-01-05 10:00:00.123456' })],
];

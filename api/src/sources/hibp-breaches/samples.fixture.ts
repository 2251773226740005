import { breach } from '#test/fixtures.ts';
import { DATE } from '#test/fuzz/file-samples.ts';

export const samples = [
  [breach('Toko', { AddedDate: DATE, Description: 'Di <a href="https://a.example/">sini</a> &amp; sana' })],
];

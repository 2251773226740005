import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Vault } from './vault.ts';

const vault = new Vault('kunci-uji-yang-cukup-panjang-0001');
const other = new Vault('kunci-uji-yang-cukup-panjang-0002');

test('whatever is sealed opens again', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => void expect(vault.open(vault.seal(text))).toBe(text)),
  );
});

test('no nonce repeats, across draws', () => {
  expect(new Set(Array.from({ length: 5000 }, () => vault.seal('sama').toString('hex'))).size).toBe(5000);
});

test('another key, or a changed byte, opens nothing', () => {
  const sealed = vault.seal('rahasia');
  expect(() => other.open(sealed)).toThrow('authenticate');
  sealed[14] ^= 1;
  expect(() => vault.open(sealed)).toThrow('authenticate');
});

test('a blind index depends on the key and the purpose', () => {
  expect(new Set([vault.blindIndex('a', 'x'), vault.blindIndex('b', 'x'), other.blindIndex('a', 'x')]).size).toBe(3);
});

test('what an earlier version stored still opens, and is still found', () => {
  expect(vault.open(Buffer.from('AZ0LDs/ubAzWMNTGqbeR7UoLlAdunIL5kb8LpNbNFdu7M+yO', 'base64'))).toBe('rahasia');
  expect(vault.blindIndex('login', 'staf@example.com')).toBe(1969962330990439);
});

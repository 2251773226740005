import { expect, test } from 'vitest';
import { Vault } from '#platform/crypto/vault.ts';
import { credentialOf } from '../ingest/credential-fields.ts';
import { sealCredential } from './credential.ts';

const vault = new Vault('k'.repeat(43));
const SITE = 'https://example.com/a';
/** It passes the Luhn check too. */
const NIK = '3171014101900015';

test.each([
  [
    ['4012888888881881', '737', SITE],
    ['*1881', '', SITE],
  ],
  [
    ['4012 8888 8888 1881', 'rahasia', SITE],
    ['*1881', '', SITE],
  ],
  [
    ['ani', '4012888888881881|12|30|737', SITE],
    ['ani', '', SITE],
  ],
  [
    [NIK, 'rahasia', SITE],
    [NIK, 'rahasia', SITE],
  ],
  [
    ['ani', NIK, SITE],
    ['ani', NIK, SITE],
  ],
  [
    [NIK, '737', SITE],
    ['*0015', '', SITE],
  ],
  [
    ['Kopi123!', 'Kopi123!', SITE],
    ['*', 'Kopi123!', SITE],
  ],
  [
    ['ani:kopi123', 'Kopi123', SITE],
    ['ani:*', 'Kopi123', SITE],
  ],
  [
    ['ani@example.comKopi123', 'Kopi123', SITE],
    ['ani@example.com*', 'Kopi123', SITE],
  ],
  [
    ['ani', 'Kopi#123', `${SITE}/Kopi#123`],
    ['ani', 'Kopi#123', `${SITE}/*`],
  ],
  [
    ['ani', 'Kopi@123', `${SITE}/Kopi%40123/b`],
    ['ani', 'Kopi@123', `${SITE}/*/b`],
  ],
  [
    ['admin', 'admin', `${SITE}/admin`],
    ['admin', 'admin', `${SITE}/admin`],
  ],
  [
    ['ani1990@example.com', 'ani1990', 'https://ani1990.example.com'],
    ['ani1990@example.com', 'ani1990', 'https://ani1990.example.com'],
  ],
])('%j is stored as %j', (fields, stored) => {
  const { login, secret, url, emailKey } = sealCredential(credentialOf(...fields), vault);
  const shown = [login, vault.open(secret), url];
  expect(shown.map((text) => text.replaceAll('••••••••', '*'))).toEqual(stored);
  expect(String(emailKey)).not.toContain('kopi');
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { defang } from './defang.ts';
import { extractIndicators } from './extract.ts';
import { detectIndicator, parseIndicator } from './parse.ts';

const ONION = `${'contoh23'.repeat(7)}.onion`;
const listed = (text) =>
  extractIndicators(text)
    .map(({ type, value }) => `${type} ${value}`)
    .join(', ');

test.each([
  ["(7,'Ani@example.org','Bogor')", 'email ani@example.org, domain example.org'],
  ['beli [at] example (dot) org', 'email beli@example.org, domain example.org'],
  ['(hXXps[://]Toko.example[.]org/a_(b)).', 'url https://toko.example.org/a_(b), domain toko.example.org'],
  ['example.org/a, example.org.', 'url http://example.org/a, domain example.org'],
  ['192.0[.]2[.]7:443 dan 198.51.100.0/24', 'ip 192.0.2.7, ip 198.51.100.0'],
  ['2001:DB8:0:0::1, http://[2001:db8::2]/', 'ip 2001:db8::1, url http://[2001:db8::2]/, ip 2001:db8::2'],
  ['tóko.example dan xn--tko-gna.example', 'domain xn--tko-gna.example'],
  ['访问example.com获取', 'domain example.com'],
  [`http://${ONION}/a`, `torurl http://${ONION}/a, tor ${ONION}`],
  ['contoh.i2p/a', 'i2purl http://contoh.i2p/a, i2p contoh.i2p'],
  [`cve-2026-12345 ${'AB12'.repeat(10)}.exe`, `cve CVE-2026-12345, hash ${'ab12'.repeat(10)}`],
  ['IG: @toko.contoh, X @contoh, @Penjual_Uji', 'instagram toko.contoh, twitter contoh, telegram penjual_uji'],
  ['FB: toko.contoh\ntg://resolve?domain=kanal_uji', 'facebook toko.contoh, telegram kanal_uji'],
  ['t.me/joinchat/AAAA', 'url http://t.me/joinchat/AAAA, domain t.me'],
  ['contoh[.]zip www.contoh.sh', 'domain contoh.zip, domain www.contoh.sh'],
  ['example.net ••••••••@example.com:••••••••', 'domain example.net, domain example.com'],
  ['ftp://ani:••••••••@example.org/a?pwd=••••••••', 'url ftp://example.org/a, domain example.org'],
  ['dump.sql budi.santoso data.zip run.sh readme.md co.id the end.It short.onion', ''],
  ['v1.2.3.4 version 1.2.3.4 Chrome/120.0.0.0 1.2.3.4.5 256.1.1.1 12:30:45 std::map 2026:12:25', ''],
  [`@media @import Twitter: the firm said ${'1'.repeat(32)} ${'a1'.repeat(17)}`, ''],
])('%j holds %j', (text, expected) => {
  expect(listed(text)).toBe(expected);
});

test.each([
  ['domain', ' hxxps://WWW.example[.]com/a ', 'www.example.com'],
  ['domain', 'budi.santoso', undefined],
  ['domain', ONION, undefined],
  ['url', 'example.com', 'http://example.com/'],
  ['url', 'bocor', undefined],
  ['url', '2026', undefined],
  ['url', 'ani@example.com', undefined],
  ['tor', `http://${ONION}/a`, ONION],
  ['torurl', ONION, `http://${ONION}/`],
  ['email', '<Ani[at]example.com>', 'ani@example.com'],
  ['ip', '[2001:0db8::0001]', '2001:db8::1'],
  ['ip', '192.0.2', undefined],
  ['cve', 'cve 2026 1234', 'CVE-2026-1234'],
  ['twitter', '@Contoh', 'contoh'],
  ['twitter', 'https://mobile.twitter.com/Contoh/status/1', 'contoh'],
  ['twitter', 'x.com/search?q=a', undefined],
  ['facebook', 'facebook.com/profile.php?id=1000', '1000'],
  ['instagram', 'toko.contoh', 'toko.contoh'],
  ['linkedin', 'id.linkedin.com/in/Ani-Contoh/', 'ani-contoh'],
  ['telegram', 't.me/s/kanal_uji/12', 'kanal_uji'],
  ['telegram', 'x.com/contoh', undefined],
])('as %s, %j is %j', (type, typed, value) => {
  expect(parseIndicator(type, typed)).toBe(value);
});

test.each(['bocor', 'data example.com', '2026', ''])('%j is words, not an indicator', (typed) => {
  expect(detectIndicator(typed)).toBeUndefined();
});

const label = fc.stringMatching(/^[a-z][a-z0-9]{1,9}$/);
const domain = fc
  .tuple(label, fc.constantFrom('example.com', 'example', 'contoh.co.id'))
  .map((parts) => parts.join('.'));
const indicator = fc.oneof(
  fc.record({ type: fc.constant('domain'), value: domain }),
  fc.record({ type: fc.constant('email'), value: fc.tuple(label, domain).map((parts) => parts.join('@')) }),
  fc.record({ type: fc.constant('url'), value: fc.tuple(domain, label).map((parts) => `https://${parts.join('/')}`) }),
  fc.record({ type: fc.constant('ip'), value: fc.ipV4() }),
);

test('a defanged indicator is found again, in a sentence or alone', async () => {
  await fc.assert(
    fc.property(indicator, fc.constantFrom('lihat # ya', '(#).', '"#",', 'a\n#\r\n'), (planted, sentence) => {
      const shown = defang(planted.value);
      expect(extractIndicators(sentence.replace('#', shown))[0]).toEqual(planted);
      expect(detectIndicator(shown)).toEqual(planted);
    }),
  );
});

test('whatever is extracted can be searched for as it is written', async () => {
  const piece = fc.constantFrom('example.com', 'https://', 't.me/', 'kanal', '192.0.2.1', '••••••••', ...'@.:/?=( é%');
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      for (const { type, value } of extractIndicators(pieces.join(''))) expect(parseIndicator(type, value)).toBe(value);
    }),
    { numRuns: 1000 },
  );
});

import { sanitise } from '#core/ingest/sanitise.ts';
import { readDmarc } from '#core/lookups/dmarc.ts';
import { readSpf } from '#core/lookups/spf.ts';
import { parseCpe } from '#core/vulnerabilities/cpe.ts';
import { compareVersions } from '#core/vulnerabilities/versions.ts';
import { hiddenLinks } from '#core/web/hidden-links.ts';
import { detectInBanner, detectTechnologies } from '#core/web/technologies.ts';
import { htmlText } from '#platform/files/html-text.ts';
import { findPhrases, parseTextQuery } from '#shared/catalog/text-query.ts';
import { companyWords } from '#shared/indicators/company.ts';
import { defang, refang } from '#shared/indicators/defang.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import { safeFeedUrl } from '#shared/indicators/feed-url.ts';
import { maskSensitiveText } from '#shared/indicators/mask.ts';
import { detectIndicator } from '#shared/indicators/parse.ts';
import { parseFeedDate } from '#sources/rss/date.ts';
import { indicatorsIn } from '#sources/stix/pattern.ts';

export const CREDENTIAL_LINES = [
  'budi@example.com:Rahasia#7731x\nhttps://vpn.example.com:8443/masuk:ani:kopi:susu\nandroid://YQ==@com.example.app/:ani:x1',
  'ani@example.com;sandi-1\nhttps://a.example/ ani@example.com sandi-2\nani@example.com|sandi-3|a.example\n08123456789:sandi-4',
  'URL: https://a.example/\nUsername: budi\nPassword: Rahasia#7731x\n\nemail = ani@example.com kata sandi: "kopi susu"',
  "INSERT INTO `users` (`id`, `email`, `password`) VALUES (1,'a@example.com','5f4dcc3b5aa765d61d8327deb882cf99'),(2,'b@example.com','it''s');",
  '| email | password |\n|---|---|\n| a@example.com | Rahasia#7731x |\n\nid,email,sandi\n1,b@example.com,"x,y"',
];
const SECRETS = [
  'NIK 3201010101900001, NPWP 01.234.567.8-901.000, kartu 4111 1111 1111 1111|12/29|123',
  '.example.com\tTRUE\t/\tFALSE\t1893456000\tsid\tnilai\nCookie: sid=abcdef0123456789; a=b\n[{"domain":".example.com","name":"sid","value":"abc"}]',
  '{"user":"budi","password":"Rahasia#7731x"} mysql://root:sandi@db.example/x?token=abc Authorization: Bearer abc.def.ghi',
];
export const PROSE = `Panel hxxps://masuk.example[.]com/a?b=1, 203.0[.]113.9, 2001:DB8::1, jual[at]example.net, CVE-2099-0001
  ${'ab'.repeat(32)} t.me/kanal_uji https://x.com/akun_x +62 812-3456-7890 contóh.example (PT Bank Contoh Tbk)`;
export const PAGE = `<!doctype html><html><head><meta charset="utf-8"><meta name=generator content="WordPress 6.1.1"><title>Judul &amp; lain</title>
  <style>.a{display:none}@media print{#b,p.c{left:-999px}}</style><script src="/jquery-1.9.1.min.js?ver=1"></script></head>
  <body><div class="a" style="position:absolute; font-size:0"><a href="https://slot.example/x">slot gacor</a></div><!-- x -->
  <table><tr><td>a@example.com</td><td>Rahasia#7731x</td></tr></table><pre>a\n b</pre><p>Teks<br>baris</p></body></html>`;
export const STIX_PATTERN = `([domain-name:value = 'a.example' OR file:hashes.'SHA-256' = '${'ab'.repeat(32)}'] AND [url:value IN ('http://a.example/it\\'s')]) WITHIN 5 SECONDS`;

const ofText = (samples, read) => ({ samples, run: (bytes) => read(bytes.toString()) });
const answering = (text) => ({ txt: async () => [text] });

export const textTargets = {
  'credentials in text': ofText([...CREDENTIAL_LINES, ...SECRETS], sanitise),
  masking: ofText([...SECRETS, ...CREDENTIAL_LINES], maskSensitiveText),
  indicators: ofText([PROSE], (text) => [extractIndicators(text), refang(defang(text))]),
  'typed values': ofText(PROSE.split(/,?\s+/), (text) => [
    detectIndicator(text),
    safeFeedUrl(text),
    companyWords(text),
  ]),
  'text query': ofText(['"bank contoh" -judi go.id PT-KA “data bocor”'], (text) => [
    findPhrases(PROSE, parseTextQuery(text).wanted),
    findPhrases(text, ['bank contoh', 'a a a b']),
  ]),
  cpe: ofText(['cpe:2.3:a:contoh:ger\\:bang:1.0.2k:rc1:*:*:*:*:*:*', 'cpe:/a:contoh:gerbang:1.0%21:-'], parseCpe),
  versions: ofText(['1:2.10.0-rc.1+b5', '9.4.31.v20200723', '1.0.2zk'], (text) => [
    compareVersions(text, `${text}.1`),
    compareVersions('1.2', text),
  ]),
  spf: ofText(
    ['v=spf1 ip4:192.0.2.0/24 ip6:2001:db8::/32 a:%{d}.example mx include:a.example redirect=b.example ~all'],
    (text) => readSpf(answering(text), 'example.com'),
  ),
  dmarc: ofText(['v=DMARC1; p=reject; sp=none; pct=50; rua=mailto:a@example.com'], (text) =>
    readDmarc(answering(text), 'mail.example.com'),
  ),
  'stix pattern': ofText([STIX_PATTERN], indicatorsIn),
  html: ofText([PAGE], (text) => htmlText(text, 'https://example.com/')),
  'hidden links': ofText([PAGE], (text) => hiddenLinks(text, 'https://example.com/')),
  technologies: ofText(
    [PAGE, 'Apache/2.4.6 (CentOS) OpenSSL/1.0.2k-fips', 'SSH-2.0-OpenSSH_8.9p1 Ubuntu-3'],
    (text) => [detectTechnologies(() => text.slice(0, 16_384), text), detectInBanner(text)],
  ),
  'feed dates': ofText(
    ['Mon, 05 Jan 2026 10:00:00 +0700', '2026-01-05T10:00:00Z', 'Senin, 5 Januari 2026 10:00 WIB'],
    parseFeedDate,
  ),
};

// Sound files in each format, for the fuzzer to damage.
import { gzipSync } from 'node:zlib';
import { utils, write } from 'xlsx';
import { unzipWorkbook } from '#platform/spreadsheets/workbook-parts.ts';
import { wordFile } from '#test/collected.ts';
import { entityFile, leiRecord, relationshipFile, relationshipRecord } from '#test/company-fixtures.ts';
import { affecting, cpeMatch, epssFile, listRecord, nvdCve, nvdPage, scored } from '#test/cve-fixtures.ts';
import { breach, kevCatalogue, post, zipOf } from '#test/fixtures.ts';
import { FILES } from '#test/search-corpus.ts';
import { stealerFamilies, stealerLog } from '#test/stealer-logs.ts';
import { abuseTable, ioc, mispEvent, rssFeed, stixIndicator } from '#test/threat-fixtures.ts';
import { CREDENTIAL_LINES, PAGE, PROSE, STIX_PATTERN } from './text-targets.ts';

const DATE = '2026-01-05T10:00:00Z';
const SHA256 = 'ab'.repeat(32);

/** One sample for each file of a zip, in which that file changes. */
const insideZip = (files) =>
  Object.entries(files).map(([name, inside]) => ({ inside, wrap: (bytes) => zipOf({ ...files, [name]: bytes }) }));

const ROWS = [
  ['Email', 'Password', 'Nama', 'Tanggal'],
  ['a@example.com', 'sandi, "1"', 'Ani', new Date(DATE)],
  ['b@example.com', 12345, '=1+1', true],
];
const workbook = (bookType) =>
  write(
    { SheetNames: ['Data'], Sheets: { Data: utils.aoa_to_sheet(ROWS) } },
    { type: 'buffer', bookType, bookSST: true },
  );

export const CSV = [
  'Email,Password,Nama\r\na@example.com,"sandi, ""1""",Ani\r\n',
  'sep=;\nDaftar\n\nemail;sandi\na@example.com;x\n',
];
export const XLS = workbook('biff8');
export const XLSX = [
  workbook('xlsx'),
  ...insideZip(Object.fromEntries(await unzipWorkbook(workbook('xlsx')))).filter(({ inside }) => inside.length < 3000),
];

const attached = (name, inside) => ({
  inside,
  wrap: (bytes) =>
    Buffer.from(JSON.stringify({ text: 'Berkas', attachments: [{ name, base64: bytes.toString('base64') }] })),
});
const response =
  'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n6\r\n<p>isi\r\n0\r\n\r\n';
const warc = (block) =>
  Buffer.from(
    `WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://forum.example/1\r\nWARC-Date: ${DATE}\r\nContent-Length: ${block.length}\r\n\r\n${block}\r\n\r\n`,
  );
const documents = [
  {
    title: 'Utas',
    url: 'https://forum.example/1',
    date: DATE,
    text: PROSE,
    claim: { victim: 'Dinas', domains: ['a.example'], country: 'ID' },
  },
  PAGE,
  warc(response),
  { inside: response, wrap: warc },
  {
    inside: '<w:p><w:r><w:t>sandi: Rahasia#7731x</w:t><w:tab/></w:r></w:p>',
    wrap: (body) => attached('a.docx').wrap(wordFile(body)),
  },
  ...Object.entries(FILES).map(([name, content]) => attached(name, content)),
];

const chat = {
  name: 'Pasar',
  type: 'public_channel',
  id: 900,
  messages: [
    {
      id: 1,
      type: 'message',
      date_unixtime: '1770000000',
      from: 'Ani',
      from_id: 'user7',
      text: ['data ', { type: 'text_link', text: 'ini', href: 'https://a.example/' }],
    },
    {
      id: 2,
      type: 'message',
      date: '2026-01-05T10:00:00',
      forwarded_from: 'Lain',
      reply_to_message_id: 1,
      text: CREDENTIAL_LINES[0],
      file: 'files/a.txt',
    },
  ],
};
const preview = `<div class="tgme_widget_message" data-post="kanal_uji/5"><a class="tgme_widget_message_owner_name">Kabar</a>
  <div class="tgme_widget_message_text">kabar<br><a href="https://a.example/">pagi</a></div>
  <a class="tgme_widget_message_date"><time datetime="${DATE}"></time></a></div>`;

const posts = [
  [post('PT Contoh', { website: 'contoh.example', description: PROSE, discovered: '2026-01-05 10:00:00.123456' })],
];
const times = { published: DATE, lastModified: DATE };
const range = { versionStartIncluding: '1.0', versionEndExcluding: '2.1' };
const versions = [
  { version: '1.0', lessThan: '2.1', status: 'affected', changes: [{ at: '1.5', status: 'unaffected' }] },
  { version: '>= 3.0, < 3.2', status: 'affected' },
];
const table = (row) => abuseTable([row], { updated: '2026-01-05 10:00:00' });
const attributes = [
  {
    type: 'domain|ip',
    value: 'c2.example|192.0.2.1',
    to_ids: true,
    timestamp: '1767600000',
    Tag: [{ name: 'tlp:amber' }],
  },
  { type: 'url', value: 'palsu[.]example/masuk', first_seen: DATE },
];

export const sourceSamples = {
  combo: [...CREDENTIAL_LINES.slice(0, 2), Buffer.from(`\ufeff${CREDENTIAL_LINES[0]}`, 'utf16le')],
  table: CSV,
  stealer: stealerFamilies.flatMap((family) => insideZip(stealerLog(family, { folder: 'ID[AB12] 2024-07-04' }))),
  telegram: [
    chat,
    { chats: { list: [chat] } },
    ...insideZip({ 'result.json': JSON.stringify(chat), 'files/a.txt': CREDENTIAL_LINES[2] }),
  ],
  documents,
  'listed-pages': documents.slice(0, 2),
  ransomlook: posts,
  ransomwatch: posts,
  'ransomware-live': [
    [
      {
        victim: 'PT Contoh',
        group: 'geng',
        domain: 'contoh.example',
        discovered: DATE,
        attackdate: DATE,
        country: 'ID',
        activity: 'Energy',
        description: PROSE,
        claim_url: 'http://a.example/x',
      },
    ],
  ],
  'hibp-breaches': [
    [breach('Toko', { AddedDate: DATE, Description: 'Di <a href="https://a.example/">sini</a> &amp; sana' })],
  ],
  'hibp-accounts': [[breach('Toko', { AddedDate: DATE, Accounts: ['a@example.com'] })]],
  'telegram-channels': [preview],
  kev: [kevCatalogue(DATE, { cveID: 'CVE-2099-0001', notes: 'https://a.example/ ; lain', cwes: ['CWE-79'] })],
  nvd: [
    nvdPage([
      nvdCve('CVE-2099-0001', times, scored(9.8), affecting(cpeMatch('contoh:gerbang', range)), {
        references: [{ url: 'https://a.example/' }],
      }),
    ]),
  ],
  cvelist: [
    listRecord(
      'CVE-2099-0001',
      { affected: [{ vendor: 'Contoh', product: 'Gerbang', defaultStatus: 'unaffected', versions }] },
      { datePublished: DATE, dateUpdated: DATE },
    ),
  ],
  epss: [epssFile(DATE, 'CVE-2099-0001,0.5,0.9')],
  urlhaus: [
    table({
      id: 1,
      dateadded: '2026-01-05 10:00:00',
      url: 'http://a.example/x',
      url_status: 'online',
      tags: 'elf,Mozi',
    }),
    { query_status: 'ok', urls: [{ id: 1, url: 'http://a.example/x', tags: ['elf'] }] },
  ],
  threatfox: [
    table(ioc(1, '192.0.2.1:80', 'ip:port')),
    { 7: [ioc(7, 'a.example', 'domain', { confidence_level: 75 })] },
  ],
  malwarebazaar: [
    table({ first_seen_utc: '2026-01-05 10:00:00', sha256_hash: SHA256, file_name: 'a, b.exe', signature: 'Uji' }),
  ],
  feodo: [
    [{ ip_address: '192.0.2.7', port: 443, status: 'online', malware: 'Uji', first_seen: '2026-01-05 10:00:00' }],
  ],
  openphish: ['https://palsu.example/masuk?email=a@example.com&pass=x#y\n'],
  phishtank: [`phish_id,url,submission_time,target\n7,https://palsu.example/?a=1&amp;b=2,${DATE},Contoh\n`],
  'phishing-database': ['a_b.palsu.example\r\nBücher.example.\n'],
  misp: [
    mispEvent(1, attributes, {
      Tag: [{ name: 'misp-galaxy:threat-actor="Geng"' }],
      Object: [{ name: 'file', Attribute: [{ type: 'sha256', value: SHA256 }] }],
    }),
  ],
  stix: [
    {
      type: 'bundle',
      objects: [stixIndicator(1, STIX_PATTERN, { labels: ['phishing'], valid_until: DATE, confidence: 70 })],
    },
  ],
  rss: [
    rssFeed(
      `<title>Kabar &amp; lain</title><link>https://kabar.example/1</link><pubDate>Mon, 05 Jan 2026 10:00:00 GMT</pubDate><description><![CDATA[<p>${PROSE}</p>]]></description>`,
    ),
    `<feed xmlns="http://www.w3.org/2005/Atom"><title>Kabar</title><entry><id>1</id><title>Satu</title><link href="https://kabar.example/1"/><updated>${DATE}</updated><summary type="html">&lt;b&gt;isi</summary></entry></feed>`,
  ],
  gleif: [entityFile([1, 'PT Contoh']), relationshipFile([1, 2])],
  'gleif-api': [{ data: [leiRecord(1, 'PT Contoh'), relationshipRecord(1, 2)] }],
  companies: [
    'Nama Perusahaan;NIB;Negara;Situs web;Induk\n"PT Satu; Dua";0012.34;Singapura;https://www.satu.example/a;77\n',
  ],
};

const list = CREDENTIAL_LINES[0];
export const ARCHIVES = [
  gzipSync(list),
  zipOf({ 'a/b.txt': list, 'c.txt.gz': gzipSync(list) }),
  ...insideZip({ 'dalam.zip': zipOf({ 'a.txt': list }) }),
];

import { hash } from 'node:crypto';
import { LIVE_LOOKALIKE, SAMPLE_DOMAIN, type SampleFile } from '#core/samples.ts';
import { fromNow, HOUR } from '#platform/time.ts';

const FAMILIES = ['Contoh Stealer', 'Latihan RAT', 'Uji Loader'];

const hoursAgo = (hours: number): string => fromNow(-hours * HOUR).toISOString();
const familyOf = (number: number): string | undefined => FAMILIES[(number % 5) % FAMILIES.length];
const download = (number: number): string => `http://unduh${number % 9}.example/berkas/undangan-${number}.apk`;

function table(header: string, count: number, cellsOf: (number: number) => unknown[]): string {
  const rows = Array.from({ length: count }, (_, index) =>
    cellsOf(index + 1)
      .map((cell) => `"${cell}"`)
      .join(','),
  );
  return [header, ...rows].join('\n');
}

function malwareLinks(): string {
  return table('id,dateadded,url,url_status,threat,tags', 40, (number) => [
    number,
    hoursAgo(number * number * 0.4),
    download(number),
    number % 3 === 0 ? 'offline' : 'online',
    'malware_download',
    `apk,${familyOf(number)?.replace(' ', '')}`,
  ]);
}

function malwareIndicators(): string {
  const indicatorOf = (number: number): string[] | undefined =>
    [
      [hash('sha256', `contoh ${number}`), 'sha256_hash', 'payload'],
      [download(number), 'url', 'payload_delivery'],
      [`192.0.2.${number}:443`, 'ip:port', 'botnet_cc'],
      [`kendali${number}.example`, 'domain', 'botnet_cc'],
    ][number % 4];
  const header = 'ioc_id,first_seen_utc,ioc_value,ioc_type,threat_type,malware_printable,confidence_level';
  return table(header, 36, (number) => [
    number,
    hoursAgo(number * 17),
    ...(indicatorOf(number) ?? []),
    familyOf(number),
    75,
  ]);
}

const OTHER_TARGETS = ['Dompet Teladan', 'Pajak Misal', 'Kurir Latihan', 'Surel Uji'];
const LURES = ['masuk', 'verifikasi', 'hadiah', 'bantuan', 'tagihan'];

/** Two imitate the bank: the site of the story, and one from the week before. */
function phishingLinks(): string {
  function entryOf(number: number): [link: string, target: string] {
    const other = OTHER_TARGETS[number % OTHER_TARGETS.length] ?? '';
    if (number === 4) return [`https://${LIVE_LOOKALIKE}/otp`, 'Bank Contoh'];
    if (number === 14) return ['https://bankcontoh-verifikasi.example/', 'Bank Contoh'];
    if (number % 3 === 0)
      return [`https://formulir.example/f/hadiah-${number}`, number % 6 === 0 ? 'Toko Contoh' : other];
    return [`https://${LURES[number % LURES.length]}-${other.toLowerCase().replace(' ', '')}.example/`, other];
  }
  return table('phish_id,submission_time,online,url,target', 24, (number) => [
    number,
    hoursAgo(number * number),
    'yes',
    ...entryOf(number),
  ]);
}

function news(): string {
  const stories = [
    ['Undangan palsu menyebarkan Contoh Stealer', `Berkas APK diunduh dari ${download(1)} lalu menghubungi 192.0.2.2.`],
    ['Phishing meniru Bank Contoh', `Situs ${LIVE_LOOKALIKE} meniru halaman masuk ${SAMPLE_DOMAIN}.`],
  ];
  const items = stories.map(
    ([title, text], index) =>
      `<item><title>${title}</title><description>${text}</description><pubDate>${hoursAgo(5 + index * 7)}</pubDate></item>`,
  );
  return `<rss version="2.0"><channel><title>Kabar Siber Contoh</title>${items.join('')}</channel></rss>`;
}

export function sampleThreats(): SampleFile[] {
  return [
    { format: 'urlhaus', name: 'Tautan Contoh', text: malwareLinks() },
    { format: 'threatfox', name: 'Indikator Contoh', text: malwareIndicators() },
    { format: 'phishtank', name: 'Phishing Contoh', text: phishingLinks() },
    { format: 'rss', name: 'Berita Contoh', text: news() },
  ];
}

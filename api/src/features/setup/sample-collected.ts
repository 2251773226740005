import { daysAgo, LIVE_LOOKALIKE, password, SAMPLE_DOMAIN, type SampleFile, staff, story } from '#core/samples.ts';
import { defang } from '#shared/indicators/defang.ts';

/** Its checksum is wrong, so no real site can have it. */
const FORUM = `http://${'contoh'.repeat(9)}aa.onion`;

function pages(): string {
  const offer = `Dijual: basis data nasabah ${SAMPLE_DOMAIN}, 4.200 baris berisi nama, email, dan nomor telepon, diambil lewat VPN karyawan.\nHubungi @penjual_contoh.`;
  const excerpt = `nama,email,password\nStaf Contoh,${staff(42)},${password(42)}`;
  const thread = { url: `${FORUM}/utas/1042`, title: 'Basis data Bank Contoh', author: 'penjual_contoh' };
  const records = [
    { ...thread, date: daysAgo(story.dataOffered), text: offer },
    {
      ...thread,
      date: daysAgo(story.lookalikeLive - 0.2),
      text: `${offer}\nHarga turun, cuplikan terlampir. Halaman masuk tiruan: ${defang(`https://${LIVE_LOOKALIKE}/otp`)} di 203.0.113.7.`,
      attachments: [{ name: 'cuplikan.csv', base64: btoa(excerpt) }],
    },
    {
      url: 'https://forumgelap.example/utas/77',
      title: 'Data kependudukan Kota Contoh',
      date: daysAgo(40),
      underground: true,
      text: 'Dijual 120.000 baris dari dukcapilcontoh.example, lengkap dengan NIK. Hubungi jual[at]surel.example.',
      claim: {
        victim: 'Dinas Kependudukan Kota Contoh',
        domains: ['dukcapilcontoh.example'],
        country: 'ID',
        sector: 'Government',
      },
    },
  ];
  return records.map((record) => JSON.stringify(record)).join('\n');
}

function channel(): string {
  const posts: [days: number, isSeller: boolean, text: string][] = [
    [
      story.accessOffered,
      true,
      `Akses VPN ${SAMPLE_DOMAIN} dijual. Dari log stealer baru, akun staf keuangan, masih aktif.`,
    ],
    [story.dataOffered - 0.1, false, `Ada yang sudah cek ${FORUM}/utas/1042? Kabari @pembeli_contoh.`],
    [0.1, true, `Combo gratis hari ini:\n${staff(43)}:${password(43)}\npengguna7@surel.example:${password(44)}`],
  ];
  const messages = posts.map(([days, isSeller, text], index) => ({
    id: index + 1,
    type: 'message',
    date_unixtime: String(Math.floor(daysAgo(days).getTime() / 1000)),
    from: isSeller ? 'Penjual Contoh' : 'Pembeli Contoh',
    from_id: isSeller ? 'user1001' : 'user1002',
    text,
  }));
  return JSON.stringify({ name: 'Pasar Data Contoh', type: 'public_supergroup', id: 2001, messages });
}

export function sampleCollected(): SampleFile[] {
  return [
    { format: 'documents', name: 'Forum Gelap Contoh', text: pages() },
    { format: 'telegram', name: 'Telegram Contoh', text: channel() },
  ];
}

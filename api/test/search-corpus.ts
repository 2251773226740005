// An invented collection, loaded through the real importers, in which every search type has something to find.
import { photoWithPosition, wordFile } from './collected.ts';
import { breach, folderOf, post, zipOf } from './fixtures.ts';
import { stealerLog } from './stealer-logs.ts';

/** Every planted password, and the planted cookie, starts with this. */
export const PLANTED = 'Tertanam';
export const ONION = `${'uji'.repeat(18)}ab.onion`;
export const HASH = '0123456789abcdef'.repeat(4);

export const FILES = {
  'foto.jpg': photoWithPosition(),
  'laporan.docx': wordFile('<w:p><w:t>anggaran rahasia</w:t></w:p>'),
  'alat.sh': '#!/bin/sh\necho halo\n',
  'data.bin': Buffer.from([0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 255]),
  'paket.zip': zipOf({ 'akun.txt': `arsip@example.com:${PLANTED}#zip1` }),
  'surat.eml': 'From: a@example.net\r\nTo: b@example.net\r\nSubject: Rapat\r\nMIME-Version: 1.0\r\n\r\nBesok pagi.\r\n',
  'suara.wav': Buffer.from(
    'RIFF\x24\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data\0\0\0\0',
    'latin1',
  ),
  'denah.dwg': Buffer.concat([Buffer.from('AC1027'), Buffer.alloc(64)]),
};
const attachments = Object.entries(FILES).map(([name, content]) => ({
  name,
  base64: Buffer.from(content).toString('base64'),
}));

const pages = [
  {
    title: 'Indikator',
    url: `http://${ONION}/utas/1`,
    date: '2026-01-10T03:00:00Z',
    text: `Panel di hxxps://masuk.example[.]com/admin/x dan 203.0[.]113.9, 2001:DB8:0::1. Surel jual[at]example.net.
      Cermin: http://pasar.i2p/forum, http://berita.contoh.kp/a, contóh.example, umpan.example.org.
      CVE-2099-0001 ${HASH} <script>alert(1)</script>
      https://x.com/akun_x https://facebook.com/akun.fb https://instagram.com/akun_ig https://linkedin.com/in/akun-li t.me/kanal_uji`,
  },
  {
    title: 'Bawah tanah',
    url: 'https://forum.example/t/2',
    date: '2026-02-10T03:00:00Z',
    underground: true,
    text: 'Lihat https://masuk.example.com/lain milik PT KA, layanan.contoh.go.id.',
  },
  { title: 'Berkas biasa', date: '2026-03-10T03:00:00Z', text: 'Kumpulan berkas.', attachments },
  {
    title: 'Berkas bocor',
    date: '2026-03-31T18:00:00Z',
    text: `Cuplikan:\nhalaman@example.com:${PLANTED}#hal1`,
    attachments,
    claim: { victim: 'Dinas Contoh', domains: ['dinas.contoh.go.id'], country: 'ID', sector: 'Government' },
  },
  { title: 'Versi baru', url: `http://${ONION}/utas/1`, date: '2026-04-10T03:00:00Z', text: 'Utas ditutup.' },
  { title: 'Situs I2P', url: 'http://toko.i2p/', date: '2026-04-11T03:00:00Z', text: 'Selamat datang.' },
];

const message = (id, text, more) => ({
  id,
  type: 'message',
  date_unixtime: String(1770000000 + id),
  from: 'Si Penjual',
  from_id: 'user71',
  text,
  ...more,
});
const chat = {
  name: 'Pasar Uji Data',
  type: 'public_supergroup',
  id: 900,
  messages: [
    message(1, [
      'data ',
      { type: 'bold', text: 'Bank' },
      ` Contoh, example.com https://example.com/a jual@example.net 203.0.113.9 CVE-2099-0001 ${HASH} http://${ONION}/utas/1 t.me/kanal_uji`,
    ]),
    message(2, `combo\npesan@example.com:${PLANTED}#psn1\nluar@example.org:${PLANTED}#psn2`, {
      from: 'Orang Lain',
      from_id: 'user72',
    }),
    ...['foto.jpg', 'laporan.docx', 'alat.sh', 'data.bin', 'paket.zip'].map((name, index) =>
      message(3 + index, name, { file: `files/${name}`, from: 'Pengunggah', from_id: 'user73' }),
    ),
  ],
};
const preview = `<div class="tgme_widget_message" data-post="kanal_kabar/5">
  <a class="tgme_widget_message_owner_name">Kabar</a><div class="tgme_widget_message_text">kabar pagi</div>
  <a class="tgme_widget_message_date"><time datetime="2026-02-01T00:00:00+00:00"></time></a></div>`;

const victim = (name, domain, more) => ({
  victim: name,
  group: 'genglive',
  domain,
  discovered: '2026-02-02 01:00:00',
  attackdate: '2026-02-02 01:00:00',
  ...more,
});

const logs = {
  ...stealerLog('Lumma', {
    folder: 'satu',
    name: 'LAPTOP-STAF',
    ip: '198.51.100.4',
    cookieValue: `${PLANTED}-cookie`,
    cookieHosts: ['vpn.example.com', 'pribadi.example.net'],
    logins: [
      ['https://vpn.example.com/masuk', 'budi@example.com', `${PLANTED}#log1`],
      [`http://${ONION}/masuk`, 'budi@example.com', `${PLANTED}#log2`],
      ['https://pribadi.example.net/', 'rahasiabudi@example.net', `${PLANTED}#log3`],
    ],
  }),
  ...stealerLog('StealC', {
    folder: 'dua',
    name: 'PC-PELANGGAN',
    hardwareId: 'lain',
    ip: '198.51.100.5',
    infectedAt: new Date('2025-05-05T05:00:00Z'),
    logins: [['https://toko.example.com/', 'pelanggan@example.net', `${PLANTED}#log4`]],
  }),
};

export async function importCorpus(ronda) {
  const files = Object.fromEntries(Object.entries(FILES).map(([name, content]) => [`files/${name}`, content]));
  for (const [format, content] of [
    ['documents', pages.map((page) => JSON.stringify(page)).join('\n')],
    ['telegram', folderOf({ 'result.json': chat, ...files })],
    ['telegram-channels', preview],
    ['stealer', zipOf(logs)],
    ['combo', `daftar@example.com:${PLANTED}#dft1`],
    ['table', 'email,nama\ntanpasandi@example.com,Staf'],
    ['phishing-database', 'umpan.example.org'],
    ['ransomwatch', [post('PT Lama Contoh', { website: 'lama.example', discovered: '2025-12-01' })]],
    ['hibp-breaches', [breach('Toko', { Title: 'Toko Contoh', Domain: 'toko.example' })]],
    [
      'ransomware-live',
      [
        victim('PT Sehat Contoh', 'sehat.example', {
          country: 'ID',
          activity: 'Healthcare',
          claim_url: `http://${ONION}/sehat`,
        }),
        victim('Kota Contoh', 'kota.contoh.go.id', {
          country: 'SG',
          activity: 'Public Sector',
          claim_url: `http://${ONION}/kota`,
        }),
      ],
    ],
  ]) {
    const { failures, counts } = await ronda.import(format, content);
    if (failures.length > 0 || counts.added === 0) throw new Error(`${format}: ${failures} ${JSON.stringify(counts)}`);
  }
}

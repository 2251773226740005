import { daysAgo, SAMPLE_DOMAIN, type SampleFile, story } from '#core/samples.ts';

type Victim = [name: string, label: string, sector: string, days: number, country?: string];

const VICTIMS: Victim[] = [
  ['PT Semen Contoh', 'semencontoh', 'Manufacturing', 0.4],
  ['PT Logistik Contoh', 'logistikcontoh', 'Transportation', story.supplierListed],
  ['Pabrik Contoh Sdn Bhd', 'pabrikcontoh', 'Manufacturing', 3, 'MY'],
  ['PT Asuransi Contoh', 'asuransicontoh', 'Financial Services', 5],
  ['Universitas Contoh', 'kampuscontoh', 'Education', 9],
  ['P* E***** C*****', '', 'Energy', 13],
  ['Contoh Shipping Pte Ltd', 'kapalcontoh', 'Transportation', 16, 'SG'],
  ['BPR Contoh', 'bprcontoh', 'Financial Services', 20],
  ['Dinas Perhubungan Kota Contoh', 'dishubcontoh', 'Government', 27],
  ['Klinik Contoh', 'klinikcontoh', 'Healthcare', 36],
  ['Koperasi Karyawan Bank Contoh Raya', 'koperasiraya', 'Financial Services', 52],
  ['PT Tambang Contoh', 'tambangcontoh', 'Energy', 66],
  ['Hotel Contoh', 'hotelcontoh', 'Hospitality', 81],
];

function leakSitePosts(): string {
  return JSON.stringify(
    VICTIMS.map(([victim, label, activity, days, country = 'ID'], index) => ({
      ...{ victim, activity, country },
      domain: label ? `${label}.example` : undefined,
      group: `geng-contoh-${[1, 1, 2, 1, 3][index % 5]}`,
      discovered: daysAgo(days),
      description:
        days === story.supplierListed
          ? `165 GB: manifests and delivery addresses, of ${SAMPLE_DOMAIN} among others (contoh / sample)`
          : `${120 + index * 45} GB (contoh / sample)`,
    })),
  );
}

function breachCatalogue(): string {
  const breach = (Title: string, Domain: string, PwnCount: number, happened: number, added: number): object => ({
    ...{ Name: Title.replace(' ', ''), Title, Domain, PwnCount, IsVerified: true },
    DataClasses: ['Email addresses', 'Names', 'Phone numbers'],
    ...{ BreachDate: daysAgo(happened), AddedDate: daysAgo(added) },
  });
  return JSON.stringify([
    breach('Bank Contoh', SAMPLE_DOMAIN, 1800, 420, 300),
    breach('Toko Contoh', 'tokocontoh.example', 96_000, 41, 40),
  ]);
}

export function sampleVictims(): SampleFile[] {
  return [
    // The one format of leak-site posts that says in which country a victim is.
    { format: 'ransomware-live', name: 'Situs Bocoran Contoh', text: leakSitePosts() },
    { format: 'hibp-breaches', name: 'Katalog Contoh', text: breachCatalogue() },
  ];
}

import { daysAgo, type SampleFile, story, times } from '#core/samples.ts';

const COUNT = 36;
const PRODUCTS = ['contoh:gateway', 'contoh:portal_pegawai', 'teladan:surat_server', 'misal:kasir'];
const FLAWS = [
  { name: 'Remote code execution', weakness: 'CWE-94', baseScore: 9.8, vector: 'PR:N/UI:N/S:U/C:H/I:H/A:H' },
  { name: 'SQL injection', weakness: 'CWE-89', baseScore: 8.8, vector: 'PR:L/UI:N/S:U/C:H/I:H/A:H' },
  { name: 'Path traversal', weakness: 'CWE-22', baseScore: 7.5, vector: 'PR:N/UI:N/S:U/C:H/I:N/A:N' },
  { name: 'Cross-site scripting', weakness: 'CWE-79', baseScore: 6.1, vector: 'PR:N/UI:R/S:C/C:L/I:L/A:N' },
  { name: 'Information disclosure', weakness: 'CWE-200', baseScore: 2.7, vector: 'PR:H/UI:N/S:U/C:L/I:N/A:N' },
] as const;
const EXPLOITED = [1, 6, 7];

const numbers = times(COUNT, (number) => number);
/** In a year that no real CVE has. */
const nameOf = (number: number): string => `CVE-2099-${1000 + number}`;
const productOf = (number: number): string => PRODUCTS[(number - 1) % PRODUCTS.length] ?? '';
/** The portal's are older than the scan that first saw it. */
const ageOf = (number: number): number => number * 4 + (productOf(number).includes('portal') ? 24 : 0);
const publishedAt = (number: number): Date => daysAgo(ageOf(number));

function nvdRecord(number: number): object {
  const { name, weakness, baseScore, vector } = FLAWS[(number - 1) % FLAWS.length] ?? FLAWS[0];
  const fixed = `4.${Math.ceil((COUNT + 8 - number) / 4)}`;
  const product = productOf(number);
  const match = { vulnerable: true, criteria: `cpe:2.3:a:${product}:*:*:*:*:*:*:*:*`, versionEndExcluding: fixed };
  const cvssData = { baseScore, vectorString: `CVSS:3.1/AV:N/AC:L/${vector}` };
  const cve = {
    id: nameOf(number),
    published: publishedAt(number),
    lastModified: publishedAt(number),
    vulnStatus: 'Analyzed',
    descriptions: [
      { lang: 'en', value: `${name} in ${product.replace(/[:_]/g, ' ')} before ${fixed} (contoh / sample).` },
    ],
    metrics: { cvssMetricV31: [{ type: 'Primary', cvssData }] },
    weaknesses: [{ description: [{ value: weakness }] }],
    configurations: [{ nodes: [{ cpeMatch: [match] }] }],
    references: [{ url: `https://vendorcontoh.example/advisories/${number}`, tags: ['Vendor Advisory'] }],
  };
  return { cve };
}

function kevEntry(number: number): object {
  const [vendorProject, product] = productOf(number).split(':');
  return {
    cveID: nameOf(number),
    vendorProject,
    product,
    dateAdded: daysAgo(number === EXPLOITED[0] ? story.gatewayExploited : ageOf(number) - 2),
    requiredAction: 'Apply the update (contoh / sample).',
    knownRansomwareCampaignUse: number === EXPLOITED[0] ? 'Known' : 'Unknown',
  };
}

function epssLine(number: number): string {
  const score = EXPLOITED.includes(number) ? 0.95 - number / 50 : 0.4 / number ** 1.5;
  return `${nameOf(number)},${score.toFixed(5)},${(score ** 0.1).toFixed(5)}`;
}

export function sampleCveFiles(): SampleFile[] {
  return [
    { format: 'nvd', name: 'CVE Contoh', text: JSON.stringify({ vulnerabilities: numbers.map(nvdRecord) }) },
    { format: 'kev', name: 'KEV Contoh', text: JSON.stringify({ vulnerabilities: EXPLOITED.map(kevEntry) }) },
    { format: 'epss', name: 'EPSS Contoh', text: ['cve,epss,percentile', ...numbers.map(epssLine)].join('\n') },
  ];
}

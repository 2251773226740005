import { words } from './words.ts';

const SUFFIX =
  /(^|\.)(gov|mil|(gov|gob|gouv|govt|mil)\.[a-z]{2}|go\.(id|jp|kr|th|ke|tz|ug|cr)|desa\.id|gc\.ca|gv\.at|gub\.uy|admin\.ch|bund\.de|nic\.in|(jus|leg)\.br|police\.uk|lg\.jp|(state|ci|co)\.([a-z-]+\.)?[a-z]{2}\.us)$/;
const SECTOR = /\b(government|public (sector|administration)|pemerintah(an)?)\b/;

const anyOf = (names: string): string =>
  `(?:${names
    .trim()
    .split(/\s*,\s*/)
    .join('|')})`;
const OPENS_A_NAME = anyOf(`
  kementerian, kementrian, kemen(?:kes|keu|dagri|dikbud\\w*|hub|han|ag|lu|kumham|sos|aker|perin|dag|tan|pora|kominfo),
  kemkes, kemhan, kemlu, kemdikbud\\w*, kominfo, komdigi, dinas, dinkes, disdik, diskominfo, disdukcapil, dukcapil, ditjen,
  direktorat jenderal, pemerintah, pemkab, pemkot, pemprov, pemda, kabupaten, kecamatan, kelurahan, polri, polda, polres,
  kepolisian, kejaksaan, pengadilan, mahkamah, tni, dprd?, kpu, bawaslu, bpjs, bssn, bkn,
  badan (?:pusat|siber|kepegawaian|intelijen|pengawas|nasional|pertanahan),
  (?:city|town|township|village|borough|county|municipality|state|province|government|commonwealth) of,
  (?:ville|mairie|commune) d[eu]?, comune di, ayuntamiento, municipalidad, municipio, alcaldia, gobierno, governo,
  prefeitura, camara municipal, stadtverwaltung, gemeinde, gemeente, landkreis, secretaria d[ea]`);
const WITHIN_A_NAME = anyOf(`
  ministry (?:of|for), ministerio, ministere, ministero, ministerium, department of, gov, government,
  (?:police|fire) department, national police, sheriff(?: s|s)? (?:office|department), (?:city|county|borough|district|shire|town) council,
  county clerk, (?:supreme|district|superior|circuit) court, embassy of, parliament,
  (?:electoral|election) commission, commission on elections, housing authority, armed forces`);
const NAME = new RegExp(
  `^${OPENS_A_NAME}\\b|\\b${WITHIN_A_NAME}\\b|^(?:\\w+ ){1,3}(?:county|township|municipality)(?: [a-z]{2})?$`,
);
/** A firm, school or charity named after its place, as in `City of Contoh Golf Club`. */
const OTHER_BODY =
  /^(pt|cv) |\b(inc|llc|ltd|gmbh|tbk|corp|bank|club|university|college|church|credit union|hospital|of hope|of the art)\b/;

/** Told by a domain's suffix, by the sector that the source gives, or by the name. */
export function isGovernmentBody({
  victim,
  domains,
  sector = '',
}: {
  victim: string;
  domains: string[];
  sector?: string;
}): boolean {
  if (domains.some((domain) => SUFFIX.test(domain))) return true;
  const trade = words(sector).join(' ');
  if (SECTOR.test(trade) && !/\bnon government/.test(trade)) return true;
  const name = words(victim.slice(0, 300)).join(' ').replace(/^the /, '');
  return NAME.test(name) && !OTHER_BODY.test(name);
}

import { refang } from '#shared/indicators/defang.ts';
import { splitDomain, withoutWww } from '#shared/indicators/domain.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import { isGovernmentBody } from '#shared/indicators/government.ts';
import type { Indicator } from '#shared/indicators/indicator.ts';
import type { LeakClaim } from '../intel/leak-claims.ts';

/** A post says what it is about at its start. */
const OPENING_LENGTH = 2000;
const REACH = 120;

const OFFER =
  /\b(leak(?:ed|s)?|breach(?:ed)?|dump(?:ed)?|hacked|stolen|selling|sell|for sale|wts|bocor(?:an)?|kebocoran|dibocorkan|(?:di|men)?jual|diretas|dibobol)\b(?!@)/gi;
const GOODS =
  /\b(data(?:base)?s?|db|sql|records|rows|credentials|documents|dokumen|source code|(?:rdp|vpn|admin|network|shell|ssh|initial|root) access|access to|akses|webshell)\b/i;
const NOT_A_CLAIM =
  /\b(how to|tips|cara (?:mencegah|melindungi|cek)|prevent\w*|protect\w*|webinar|hoa(?:x|ks)|denie[sd]|(?:mem)?bantah|no evidence|not (?:been )?(?:leaked|breached|hacked)|tidak (?:ada )?(?:ke)?bocor\w*|looking for|wtb|dicari|(?:paket|kuota|kabel) data)\b/i;
/** By the label before the suffix: file hosts, platforms and free mail. */
const BYSTANDERS = new Set(
  `mega mediafire gofile anonfiles pixeldrain dropbox sendspace wetransfer catbox krakenfiles 4shared terabox qu file
   pastebin ghostbin justpaste rentry github gitlab imgur ibb prnt bit tinyurl s archive t telegram telegra wa whatsapp
   discord twitter x facebook fb instagram linkedin tiktok youtube youtu reddit wikipedia zoominfo google gmail yahoo
   ymail hotmail outlook live icloud aol proton protonmail tutanota tuta onionmail cock mail gmx yandex jabber xmpp
   exploit xss breachforums raidforums darkforums leakbase cracked nulled haveibeenpwned dehashed vigilante databreaches`.split(
    /\s+/,
  ),
);
/** Where the post sends its reader, not whom it is about. */
const POINTER =
  /\b(download|unduh|mirror|sample|sampel|contact|kontak|hubungi|join|escrow|via|source|sumber|visit|more|by|oleh|courtesy)\b[^\n.]{0,12}$/i;
/** Country suffixes that are sold to anyone as words. */
const GENERIC_SUFFIX = /^(ai|cc|co|fm|gg|io|ly|me|sh|su|to|tv|ws|eu|tk|ml|ga|cf|gq|pw|la|nu|im|ac)$/;

const WORD = String.raw`\p{Lu}[\p{L}\p{N}&'-]{0,30}`;
const NAME = new RegExp(
  String.raw`(?<![\p{L}\p{N}./@-])${WORD}(?:(?:(?<=\b(?:PT|CV))\.)?(?: (?:of|dan|de|&))? ${WORD}){0,9}(?![\p{L}\p{N}]|\.\p{L})`,
  'gu',
);
const NOT_IN_A_NAME = new RegExp(
  `${OFFER.source}|${GOODS.source}|\\b(full|free|fresh|new|customers?|users?|employees?|pelanggan|nasabah|pegawai|karyawan|harga|price|has|was)\\b`,
  'gi',
);
const COMPANY =
  /^(PT|CV|Bank|Universitas|RSUD|University of)\.? \S|\S (Tbk|Inc|LLC|Ltd|Limited|Corp|Corporation|GmbH|PLC|Bhd|Bank|University)$/i;

function domainsIn(passage: string, known: Set<string>): string[] {
  const domains = passage.matchAll(/\S{4,300}/g).flatMap(({ index, 0: word }) => {
    if (word.includes('@') || POINTER.test(passage.slice(Math.max(0, index - 24), index))) return [];
    const found = extractIndicators(word);
    // A link to a page or a file is where the data is, not whose it is.
    if (found.some(({ type, value }) => type === 'url' && URL.parse(value)?.pathname !== '/')) return [];
    return found
      .filter(({ type, value }) => type === 'domain' && known.has(value))
      .map(({ value }) => withoutWww(value));
  });
  return [...new Set(domains)].filter((domain) => !BYSTANDERS.has(splitDomain(domain).label));
}

function nameIn(passage: string): string | undefined {
  return (passage.replace(NOT_IN_A_NAME, '|').match(NAME) ?? []).find(
    (victim) =>
      COMPANY.test(victim) ||
      (!/^(pemerintah|dinas|kementerian|kabupaten)$/i.test(victim) && isGovernmentBody({ victim, domains: [] })),
  );
}

function countryOf(domain: string): string | undefined {
  const { suffix } = splitDomain(domain);
  const code = /\.([a-z]{2})$/.exec(domain)?.[1];
  if (!code || GENERIC_SUFFIX.test(suffix)) return undefined;
  return code === 'uk' ? 'GB' : code.toUpperCase();
}

/** Finds a post that offers or announces a named party's data or access. It would rather miss one than invent one. */
export function findLeakClaim(text: string, indicators: Indicator[]): LeakClaim | undefined {
  const opening = refang(text.slice(0, OPENING_LENGTH));
  const known = new Set(indicators.filter(({ type }) => type === 'domain').map(({ value }) => value));
  for (const { index } of opening.matchAll(OFFER).take(10)) {
    const start = index > REACH ? index - REACH + opening.slice(index - REACH, index).search(/\s|$/) : 0;
    const passage = opening.slice(start, index + REACH) + (/^\S*/.exec(opening.slice(index + REACH))?.[0] ?? '');
    if (!GOODS.test(passage) || NOT_A_CLAIM.test(passage)) continue;
    const [first, ...others] = domainsIn(passage, known);
    const victim = nameIn(passage) ?? first;
    if (!victim) continue;
    if (!first) return { victim, domains: [] };
    const own = others.filter((domain) => splitDomain(domain).registrable === splitDomain(first).registrable);
    return { victim, domains: [first, ...own], country: countryOf(first) };
  }
  return undefined;
}

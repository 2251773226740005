import type { FileType } from '#shared/catalog/attachments.ts';
import type { SearchType } from '#shared/catalog/modules.ts';
import { parseTextQuery } from '#shared/catalog/text-query.ts';
import { companyWords } from '#shared/indicators/company.ts';
import { isUnder, withoutWww } from '#shared/indicators/domain.ts';
import type { IndicatorType } from '#shared/indicators/indicator.ts';
import { parseIndicator } from '#shared/indicators/parse.ts';
import { words } from '#shared/indicators/words.ts';
import { domainKey, domainRange, type HostRange } from '../intel/host-keys.ts';
import { entryOf, groupKey, type IndexType, keyIs, keyStarts, nameKey, urlKey } from '../intel/index-keys.ts';
import { listedHostKeys } from '../threats/matching.ts';
import { countryIn, expected, nameIn } from './query-forms.ts';
import { having, type RecordFilter, saying } from './record-filter.ts';

/** A refanged query. */
export interface Asked {
  type: SearchType;
  text: string;
}

/** Turns a query of one type into a filter. */
export type Matcher = (asked: Asked) => RecordFilter;

/** Stands for "any", where the type alone says enough. */
const ANY = '*';

export const tagged = (tag: string): RecordFilter => having('tag', keyIs(tag));
export const indicatorIn = ({ type, text }: Asked, as: IndicatorType): string =>
  expected(type, parseIndicator(as, text));
export const rangeOfName = ({ type, text }: Asked): HostRange => domainRange(withoutWww(nameIn(type, text)));

const byText: Matcher = ({ text }) => expected('keyword', saying(parseTextQuery(text)));
const byName: Matcher = (asked) => having('domain', rangeOfName(asked));

function byIndicator(type: IndicatorType): Matcher {
  return (asked) => {
    const [indexType, key] = entryOf({ type, value: indicatorIn(asked, type) });
    return having(indexType, indexType === 'url' || indexType === 'domain' ? keyStarts(key) : keyIs(key));
  };
}

const byEmail: Matcher = (asked) =>
  asked.text.startsWith('@') ? having('email', rangeOfName(asked)) : byIndicator('email')(asked);

function byWords(type: IndexType): Matcher {
  return (asked) => {
    const parts = words(asked.text).slice(0, 10);
    expected(asked.type, parts[0]);
    return { all: parts.map((word) => having(type, keyIs(word))) };
  };
}

function withFile(types: (FileType | 'image-gps')[], ...more: RecordFilter[]): Matcher {
  const hasFile = { any: types.map((type) => having('file', keyIs(type))) };
  return (asked) => ({ all: [hasFile, ...more, ...(asked.text === ANY ? [] : [byText(asked)])] });
}

function underground(match: Matcher): Matcher {
  return (asked) => ({ all: [match(asked), tagged('underground')] });
}

const byNorthKoreanName: Matcher = ({ type, text }) => {
  const name = text === ANY ? 'kp' : nameIn(type, text);
  return having('domain', domainRange(withoutWww(expected(type, isUnder(name, 'kp') ? name : undefined))));
};

const byNorthKoreanUrl: Matcher = (asked) => {
  const url = new URL(indicatorIn(asked, 'url'));
  return having('url', keyStarts(urlKey(expected(asked.type, isUnder(url.hostname, 'kp') ? url.href : undefined))));
};

const byListedName: Matcher = (asked) => {
  const range = asked.text === ANY ? keyStarts('') : rangeOfName(asked);
  return { type: 'domain', range, listedIn: listedHostKeys(range) };
};

/** A number, with or without what Telegram's exports, links and bot API put before it. */
const telegramId = (text: string): string | undefined =>
  /^(?:user|channel|-100|(?:https?:\/\/)?t\.me\/c\/)?(\d+)(?:\/\d*)?$/.exec(text)?.[1];

function byTelegramParty(idType: IndexType, nameType: IndexType, ...more: IndexType[]): Matcher {
  return (asked) => {
    const id = telegramId(asked.text);
    if (id) return having(idType, keyIs(id));
    const name = keyIs(indicatorIn(asked, 'telegram'));
    return { any: [nameType, ...more].map((type) => having(type, name)) };
  };
}

const OTHER_FILES: FileType[] = ['other', 'email', 'audio', 'blueprint'];
const isClaim = tagged('claim');

/** What each search type means for pages and messages. */
export const matchers: Record<Exclude<SearchType, 'all' | 'password'>, Matcher> = {
  keyword: byText,
  country({ text }) {
    const { code, hosts } = countryIn(text);
    return { any: [having('country', keyIs(code)), having('domain', hosts)] };
  },
  group({ type, text }) {
    // Sources put a group's version after its name, as in lockbit3.
    const key = expected(type, groupKey(text.replace(/\.0$/, '')) || undefined);
    return having('group', { from: key, to: keyStarts(`${key}9`).to });
  },
  sector: ({ type, text }) => having('sector', keyStarts(expected(type, nameKey(text) || undefined))),
  domain: byName,
  url: byIndicator('url'),
  email: byEmail,
  ip: byIndicator('ip'),
  hash: byIndicator('hash'),
  cve: byIndicator('cve'),
  tor: byIndicator('tor'),
  torurl: byIndicator('torurl'),
  i2p: byIndicator('i2p'),
  i2purl: byIndicator('i2purl'),
  'domain-deepweb': underground(byName),
  'url-deepweb': underground(byIndicator('url')),
  'domain-kp': byNorthKoreanName,
  'url-kp': byNorthKoreanUrl,
  'domain-suspicious': byListedName,
  twitter: byIndicator('twitter'),
  facebook: byIndicator('facebook'),
  instagram: byIndicator('instagram'),
  linkedin: byIndicator('linkedin'),
  telegram: byIndicator('telegram'),
  'telegram.message': byText,
  'telegram.user': byTelegramParty('tg-user', 'tg-user', 'tg-name', 'telegram'),
  'telegram.user-name': byWords('tg-user-name'),
  'telegram.channel': byTelegramParty('tg-channel', 'tg-name'),
  'telegram.channel-title': byWords('tg-title'),
  'telegram.channel-url': byTelegramParty('tg-channel', 'tg-name', 'telegram'),
  image: withFile(['image']),
  'image-gps': withFile(['image-gps']),
  document: withFile(['document']),
  exefile: withFile(['executable']),
  otherfile: withFile(OTHER_FILES),
  compressed: withFile(['compressed']),
  leakedemailfile: withFile(['email']),
  leakedaudio: withFile(['audio']),
  blueprint: withFile(['blueprint']),
  'image-leaked': withFile(['image'], isClaim),
  'image-leaked-gps': withFile(['image-gps'], isClaim),
  'document-leaked': withFile(['document'], isClaim),
  'compressed-leaked': withFile(['compressed'], isClaim),
  'otherfile-leaked': withFile(OTHER_FILES, isClaim),
};

const underHost = (host: string): RecordFilter => having('domain', keyStarts(domainKey(withoutWww(host))));

/** A claim names its victim by domain, for which an address or a link can stand, or by name, with or without PT and Tbk. */
export const claimMatchers: Partial<typeof matchers> = {
  keyword({ type, text }) {
    const { wanted, unwanted } = parseTextQuery(text);
    const name = companyWords(wanted.join(' '));
    const parts = wanted.filter((part) => words(part).some((word) => name.includes(word)));
    return expected(type, saying({ wanted: parts.length > 0 ? parts : wanted, unwanted }));
  },
  email: (asked) =>
    asked.text.startsWith('@') ? byName(asked) : underHost(indicatorIn(asked, 'email').replace(/.*@/, '')),
  url: (asked) => underHost(new URL(indicatorIn(asked, 'url')).hostname),
};

export const byTelegramName: Matcher = (asked) => ({
  any: [byWords('tg-title')(asked), byWords('tg-user-name')(asked)],
});

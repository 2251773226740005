import type { Indicator, IndicatorType } from './indicator.ts';

interface Network {
  type: IndicatorType;
  label: RegExp;
  host: RegExp;
  /** Finds the name in a link's host, path and query. */
  link: RegExp;
  name: RegExp;
  /** The site's own pages, which look like profiles. */
  pages?: RegExp;
}

const networks: Network[] = [
  {
    type: 'twitter',
    label: /^(twitter|x)$/i,
    host: /(^|\.)(twitter|x)\.com$/,
    link: /(?:screen_name=|^[^/]+\/(?!intent\/)@?)([^/?&]+)/,
    name: /^\w{1,15}$/,
    pages: /^(i|home|search|share|explore|hashtag|login|signup|settings|messages|notifications|tos|privacy|en)$/,
  },
  {
    type: 'facebook',
    label: /^(facebook|fb)$/i,
    host: /^((www|m|web|mbasic|[a-z]{2}-[a-z]{2})\.)?(facebook\.com|fb\.com|fb\.me)$/,
    link: /^[^/]+\/(?:profile\.php\?id=|(?:people|pages)\/[^/]+\/|groups\/)?([^/?&]+)/,
    name: /^[a-z\d][a-z\d.-]{1,74}$/,
    pages: /\.php$|^(share|sharer|login|watch|reel|events|groups|pages|help|photo|dialog|plugins|marketplace|tr)$/,
  },
  {
    type: 'instagram',
    label: /^(instagram|insta|ig)$/i,
    host: /^(www\.)?(instagram\.com|instagr\.am)$/,
    link: /^[^/]+\/(?:stories\/|_u\/)?([^/?]+)/,
    name: /^\w[\w.]{0,29}$/,
    pages: /^(p|reels?|tv|explore|accounts|direct|about|legal|stories)$/,
  },
  {
    type: 'linkedin',
    label: /^linkedin$/i,
    host: /(^|\.)linkedin\.com$/,
    link: /^[^/]+\/(?:in|company|school)\/([^/?]+)/,
    name: /^[\p{L}\p{N}][\p{L}\p{N}_-]{1,99}$/u,
  },
  {
    type: 'telegram',
    label: /^(telegram|tele|tg)$/i,
    host: /(^|\.)t\.me$|^(www\.)?telegram\.(me|dog)$/,
    link: /^(?!www\.)([^./]+)\.t\.me\/|^[^/]+\/(?:s\/)?@?([^/?]+)/,
    name: /^[a-z]\w{3,31}$/,
    pages: /^(joinchat|addlist|addstickers|addemoji|addtheme|share|proxy|socks|login|setlanguage|invoice|boost)$/,
  },
];

export const isProfileType = (type: IndicatorType): boolean => networks.some((network) => network.type === type);

/** `label` is a network's name as people write it: `instagram`, `IG`. */
export function profileNamed(label: string, name: string): Indicator | undefined {
  const network = networks.find((each) => each.label.test(label));
  const value = name.toLowerCase().replace(/^@/, '');
  return network?.name.test(value) ? { type: network.type, value } : undefined;
}

export function profileAt({ hostname, pathname, search }: URL): Indicator | undefined {
  const network = networks.find(({ host }) => host.test(hostname));
  const name = network?.link.exec(hostname + pathname + search)?.findLast(Boolean);
  if (!network || !name || network.pages?.test(name.toLowerCase())) return undefined;
  return profileNamed(network.type, new URLSearchParams(`name=${name}`).get('name') ?? '');
}

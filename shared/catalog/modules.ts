export type ModuleSlug = 'dt' | 'tt' | 'cl' | 'cds' | 'cb' | 'gm' | 'lm' | 'rm' | 'search';

/** The search types, under the headings that the picker shows. `all` detects the type from the query. */
export const searchTypeGroups = {
  general: ['all', 'keyword', 'password', 'country', 'group', 'sector'],
  telegram: [
    'telegram.message',
    'telegram.user',
    'telegram.user-name',
    'telegram.channel',
    'telegram.channel-title',
    'telegram.channel-url',
  ],
  indicators: ['domain', 'url', 'email', 'ip', 'hash', 'cve'],
  hidden: ['tor', 'torurl', 'i2p', 'i2purl'],
  marked: ['domain-deepweb', 'url-deepweb', 'domain-kp', 'url-kp', 'domain-suspicious'],
  profiles: ['twitter', 'facebook', 'instagram', 'linkedin', 'telegram'],
  files: ['image', 'image-gps', 'document', 'exefile', 'otherfile', 'compressed'],
  leakedFiles: [
    'leakedemailfile',
    'leakedaudio',
    'blueprint',
    'image-leaked',
    'image-leaked-gps',
    'document-leaked',
    'compressed-leaked',
    'otherfile-leaked',
  ],
} as const;
export type SearchType = (typeof searchTypeGroups)[keyof typeof searchTypeGroups][number];

/** Its messages are under this key. A dot would start a level of its own. */
export const searchTypeKey = (type: string): string => `search.types.${type.replace('.', '-')}`;

export type ResultColumn =
  | 'login'
  | 'password'
  | 'site'
  | 'role'
  | 'device'
  | 'victim'
  | 'group'
  | 'website'
  | 'country'
  | 'content'
  | 'channel'
  | 'sender'
  | 'source'
  | 'date';

/** A module's title and description are the messages `modules.<slug>.title` and `.description`. */
export interface SearchModule {
  slug: ModuleSlug;
  /** API path segments: the usual one, then its alternates. */
  segments: [string, ...string[]];
  types: SearchType[];
  columns: ResultColumn[];
  /** Its rows are shown under the infected device that they came from. */
  isByDevice?: boolean;
  hasTrends?: boolean;
}

type Shape = Omit<SearchModule, 'slug' | 'segments'>;

const { telegram, indicators, hidden, marked, profiles, files, leakedFiles } = searchTypeGroups;

const pages: Shape = {
  types: ['all', 'keyword', 'country', ...indicators, ...hidden, ...marked, ...profiles, ...files, ...leakedFiles],
  columns: ['content', 'site', 'source', 'date'],
};
const messages: Shape = {
  types: ['all', 'keyword', ...telegram, ...indicators, 'torurl', ...files],
  columns: ['content', 'channel', 'sender', 'source', 'date'],
};
const credentials: Shape = {
  types: ['all', 'keyword', 'password', 'country', 'domain', 'url', 'email', 'ip', 'torurl'],
  columns: ['login', 'password', 'site', 'source', 'date'],
};
const stealerLogs: Shape = {
  ...credentials,
  columns: ['login', 'password', 'site', 'role', 'device', 'source', 'date'],
  isByDevice: true,
};
const claims: Shape = {
  types: ['all', 'keyword', 'country', 'group', 'sector', 'domain', 'url', 'email', 'torurl'],
  columns: ['victim', 'group', 'website', 'country', 'source', 'date'],
  hasTrends: true,
};
const previews: Shape = { types: ['all', 'keyword', 'domain', 'url', 'torurl', 'i2purl'], columns: pages.columns };

export const searchModules: [SearchModule, ...SearchModule[]] = [
  { slug: 'dt', segments: ['dark-web-tracker', 'dark-web', 'dark-web-monitoring'], ...pages },
  { slug: 'tt', segments: ['telegram-tracker', 'telegram'], ...messages },
  { slug: 'cl', segments: ['credential-lookout'], ...credentials },
  { slug: 'cds', segments: ['compromise-dataset', 'compromised-data-set'], ...stealerLogs },
  { slug: 'cb', segments: ['combo-binder'], ...credentials },
  { slug: 'gm', segments: ['government-monitoring'], ...claims },
  { slug: 'lm', segments: ['leaked-monitoring'], ...claims },
  { slug: 'rm', segments: ['ransomware-monitoring'], ...claims },
  { slug: 'search', segments: ['deep-web-search'], ...previews },
];

export const DEFAULT_MODULE: ModuleSlug = 'dt';

/** One query across all modules. It has a history, as they do. */
export const GLOBAL_SEGMENT = 'global-breach';

export function moduleOfSegment(segment: string): SearchModule | undefined {
  return searchModules.find((module) => module.segments.includes(segment));
}

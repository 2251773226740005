export type ModuleSlug = 'dt' | 'tt' | 'cl' | 'cds' | 'cb' | 'gm' | 'lm' | 'rm' | 'search';
export type SearchType = 'domain' | 'email' | 'url' | 'ip' | 'keyword' | 'password' | 'group';
export type ResultColumn = 'login' | 'password' | 'site' | 'victim' | 'group' | 'website' | 'source' | 'date';

/** A module's title and description are the messages `modules.<slug>.title` and `.description`. */
export interface SearchModule {
  slug: ModuleSlug;
  /** API path segments: the usual one, then its alternates. */
  segments: [string, ...string[]];
  /** Empty for a module that no kind of source feeds. */
  types: SearchType[];
  columns: ResultColumn[];
}

type Shape = Pick<SearchModule, 'types' | 'columns'>;

const credentials: Shape = {
  types: ['domain', 'email', 'url', 'ip', 'keyword', 'password'],
  columns: ['login', 'password', 'site', 'source', 'date'],
};
const victims: Shape = {
  types: ['keyword', 'domain', 'group'],
  columns: ['victim', 'group', 'website', 'source', 'date'],
};
const unfed: Shape = { types: [], columns: [] };

export const searchModules: SearchModule[] = [
  { slug: 'dt', segments: ['dark-web-tracker', 'dark-web', 'dark-web-monitoring'], ...unfed },
  { slug: 'tt', segments: ['telegram-tracker', 'telegram'], ...unfed },
  { slug: 'cl', segments: ['credential-lookout'], ...credentials },
  { slug: 'cds', segments: ['compromise-dataset', 'compromised-data-set'], ...unfed },
  { slug: 'cb', segments: ['combo-binder'], ...credentials },
  { slug: 'gm', segments: ['government-monitoring'], ...unfed },
  { slug: 'lm', segments: ['leaked-monitoring'], ...unfed },
  { slug: 'rm', segments: ['ransomware-monitoring'], ...victims },
  { slug: 'search', segments: ['deep-web-search'], ...unfed },
];

export const DEFAULT_MODULE: ModuleSlug = 'dt';

export function moduleOfSegment(segment: string): SearchModule | undefined {
  return searchModules.find((module) => module.segments.includes(segment));
}

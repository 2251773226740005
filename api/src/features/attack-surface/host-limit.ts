import type { Resolved } from './resolve-host.ts';

export const MAX_HOSTS = 500;
/** Under a wildcard every name that a log ever held resolves. Those leave this much room for hosts of their own. */
const RESERVED_HOSTS = 100;

export interface Live extends Resolved {
  name: string;
  isWildcard: boolean;
}

export function withinLimit(live: Live[], known: ReadonlyMap<string, unknown>): Live[] {
  let room = MAX_HOSTS - known.size;
  const isNewEcho = ({ name, isWildcard }: Live): number => Number(isWildcard && !known.has(name));
  return live
    .toSorted((a, b) => isNewEcho(a) - isNewEcho(b))
    .filter(({ name, isWildcard }) => known.has(name) || room-- > (isWildcard ? RESERVED_HOSTS : 0));
}

import { webHostKey } from '../host-keys.ts';
import { entryIf, urlKey } from '../index-keys.ts';
import type { KindDefinition } from '../record-kinds.ts';
import { type Collected, indexCollected } from './collected.ts';

/** One version of a page or a document. A changed text is another record; the same text is seen again. */
export interface Page extends Collected {
  url?: string;
  author?: string;
  /** From a site outside Tor that its source marks as criminal. */
  isUnderground: boolean;
}

export const pageKind: KindDefinition<Page> = {
  keepsEarliestTime: true,
  index(page) {
    const { text, entries } = indexCollected(page);
    const { url, author, isUnderground } = page;
    const site = url && webHostKey(URL.parse(url)?.hostname ?? '');
    return {
      text: [...text, url, author],
      entries: [
        ...entries,
        ...entryIf('address', url && urlKey(url)),
        ...entryIf('url', url && urlKey(url)),
        ...entryIf('site', site),
        ...entryIf(site?.startsWith('ip:') ? 'ip' : 'domain', site),
        ...entryIf('tag', isUnderground && 'underground'),
      ],
    };
  },
};

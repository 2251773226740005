import type { ReactNode } from 'react';
import { sourceWords } from '#shared/catalog/finding-words.ts';
import type { FeedDescription } from '#shared/contract/sources.ts';
import { usePage } from '#site/lib/island.tsx';

/** What a feed holds, and the terms that switching it on accepts. */
export function FeedTerms({ feed: { id, licence, homepage } }: { feed: FeedDescription }): ReactNode {
  const { t } = usePage();
  return (
    <div>
      <p>{t(`sources.feeds.${id}.description`)}</p>
      <p className="hint">
        {sourceWords(licence, t)}. {t(`sources.feeds.${id}.terms`)}{' '}
        {homepage && (
          <a href={homepage} target="_blank" rel="noreferrer">
            {new URL(homepage).hostname}
          </a>
        )}
      </p>
    </div>
  );
}

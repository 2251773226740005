import type { ReactNode } from 'react';
import { listNews, type NewsArticle } from '#shared/contract/threats.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Covered } from '#site/ui/Covered.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';

function Story({ article }: { article: NewsArticle }): ReactNode {
  const { t, time } = usePage();
  const { link, publisher, source, excerpt, mentions, mentionCount } = article;
  const title = defang(article.title);
  return (
    <article className="card stack stack-tight threat-news">
      <h2>
        {link ? (
          <a href={link} target="_blank" rel="noreferrer">
            {title}
          </a>
        ) : (
          title
        )}
      </h2>
      <p className="muted">
        {[time(article.publishedAt), publisher].filter(Boolean).join(' · ')} · <SourceName source={source} />
      </p>
      {excerpt && <p>{defang(excerpt)}</p>}
      {mentionCount > 0 && (
        <details>
          <summary>{t('threats.mentions', { count: mentionCount })}</summary>
          <p className="hint">{t('threats.mentionsText')}</p>
          <div className="row">
            {mentions.map(({ type, value }) => (
              <Indicator key={type + value} value={value} isAddress />
            ))}
            {mentionCount > mentions.length && '…'}
          </div>
        </details>
      )}
    </article>
  );
}

export function News({ query }: { query: string | undefined }): ReactNode {
  const news = usePagedResource(listNews, { query });
  return (
    <Loaded resource={news}>
      {(page) => (
        <Covered coverage={page}>
          {page.items.map((article) => (
            <Story key={article.id} article={article} />
          ))}
          <Pager list={page} cursors={news.cursors} />
        </Covered>
      )}
    </Loaded>
  );
}

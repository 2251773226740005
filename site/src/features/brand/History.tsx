import type { ReactNode } from 'react';
import { listLookalikeEvents } from '#shared/contract/brand.ts';
import { usePage } from '#site/lib/island.tsx';
import { useEvidenceWords } from '#site/lib/use-evidence-words.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { Part } from '#site/ui/Section.tsx';

export function History({ id }: { id: number }): ReactNode {
  const { t, time } = usePage();
  const { fact } = useEvidenceWords();
  const list = usePagedResource(listLookalikeEvents, { id });
  return (
    <Part title={t('brand.history')}>
      <Loaded resource={list}>
        {(page) => (
          <>
            <ol className="brand-history">
              {page.items.map(({ id: eventId, type, actor, facts, createdAt }) => (
                <li key={eventId}>
                  <div className="row row-between">
                    <strong>{t(`brand.events.${type}`)}</strong>
                    <span className="hint">{[actor, time(createdAt)].filter(Boolean).join(' · ')}</span>
                  </div>
                  {facts.map(({ name, value }) =>
                    value.includes('\n') ? (
                      <details key={name}>
                        <summary>{t(name)}</summary>
                        <blockquote className="quoted">{value}</blockquote>
                      </details>
                    ) : (
                      <p key={name} className="muted">
                        {t(name)}: {fact(value)}
                      </p>
                    ),
                  )}
                </li>
              ))}
            </ol>
            {(page.nextCursor || list.cursors.pageNumber > 1) && <Pager list={page} cursors={list.cursors} />}
          </>
        )}
      </Loaded>
    </Part>
  );
}

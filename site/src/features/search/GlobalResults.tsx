import { ArrowRight, Earth } from 'lucide-react';
import type { ReactNode } from 'react';
import { searchModules } from '#shared/catalog/modules.ts';
import { usePage } from '#site/lib/island.tsx';
import { Button } from '#site/ui/Button.tsx';
import { FailingSources } from '#site/ui/Covered.tsx';
import { Skeleton } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { OutsideScope } from './OutsideScope.tsx';
import { Results } from './Results.tsx';
import type { SearchScreen } from './use-search-screen.ts';

export function GlobalResults({ screen: { global, form, submit } }: { screen: SearchScreen }): ReactNode {
  const { t, number } = usePage();
  if (!global)
    return form.isPending ? (
      <Skeleton />
    ) : (
      <EmptyState
        icon={Earth}
        title={t(form.values.query ? 'search.ready' : 'search.start')}
        text={t('search.startGlobalText')}
      />
    );
  const { query, from = '', to = '' } = global.question;
  const parts = searchModules.flatMap((module) =>
    global.answer.modules.filter((part) => part.module === module.slug).map((part) => ({ ...part, module })),
  );
  const filled = parts.filter(({ total, outsideScope }) => total + outsideScope.length > 0);
  return (
    <div className="stack stack-loose">
      <FailingSources names={[...new Set(parts.flatMap((part) => part.failingSources))]} />
      <dl className="card module-counts">
        {parts.map(({ module, total, outcome }) => (
          <div key={module.slug} className={total > 0 ? undefined : 'muted'}>
            <dt>{t(`modules.${module.slug}.title`)}</dt>
            <dd>{total > 0 ? <strong>{number(total)}</strong> : t(`search.outcomes.${outcome}.short`)}</dd>
          </div>
        ))}
      </dl>
      {filled.map(({ module, total, items, highlights, askedType, outsideScope }) => (
        <Section
          key={module.slug}
          title={t(`modules.${module.slug}.title`)}
          text={t('common.total', { count: total })}
          action={
            total > 0 && (
              <Button
                variant="quiet"
                icon={ArrowRight}
                onClick={() => submit(module.slug, { type: askedType, query, from, to, sort: 'newest' }, 'globalView')}
              >
                {t('search.viewAll')}
              </Button>
            )
          }
        >
          {total > 0 && <Results module={module} rows={items} highlights={highlights} />}
          <OutsideScope counts={outsideScope} />
        </Section>
      ))}
    </div>
  );
}

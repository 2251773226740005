import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { type SearchModule, searchTypeKey } from '#shared/catalog/modules.ts';
import { exportFormats, exportResults, type SearchAnswer, type SearchQuestion } from '#shared/contract/search.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { askConsent } from '#site/lib/consent.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from '#site/ui/Badge.tsx';
import { Covered } from '#site/ui/Covered.tsx';
import { ExportMenu } from '#site/ui/ExportMenu.tsx';
import { Skeleton } from '#site/ui/Loaded.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { OutsideScope } from './OutsideScope.tsx';
import { Results } from './Results.tsx';
import { OverallTrends, Trends } from './Trends.tsx';
import type { SearchScreen } from './use-search-screen.ts';

function Preview({ answer: { preview, isUnreachable } }: { answer: SearchAnswer }): ReactNode {
  const { t, time } = usePage();
  return (
    preview && (
      <article className="card stack stack-tight" aria-label={t('search.preview')}>
        {isUnreachable && <Notice isWarning>{t('search.storedInstead')}</Notice>}
        <div className="row row-between">
          <h2>{defang(preview.title ?? t('search.preview'))}</h2>
          <Badge tone={preview.isLive ? 'good' : 'neutral'}>
            {t(preview.isLive ? 'search.live' : 'search.stored', { time: time(preview.seenAt) })}
          </Badge>
        </div>
        <blockquote className="quoted">{defang(preview.text)}</blockquote>
        {preview.source && <SourceName source={preview.source} />}
      </article>
    )
  );
}

function Toolbar({ question, answer: { type, items } }: { question: SearchQuestion; answer: SearchAnswer }): ReactNode {
  const { t, can } = usePage();
  return (
    <div className="row row-between">
      <p className="muted">
        {t('search.searchedAs', { type: t(`${searchTypeKey(type)}.title`) })}{' '}
        {can('export') && items.some((item) => item.isRestricted) && t('search.restricted')}
      </p>
      {can('export') && (
        <ExportMenu
          formats={exportFormats}
          fileAs={async (format) =>
            (await askConsent('export')) && call(exportResults, { ...question, format, consent: true })
          }
        />
      )}
    </div>
  );
}

export function ModuleResults({
  module,
  screen: { paid, form },
}: {
  module: SearchModule;
  screen: SearchScreen;
}): ReactNode {
  const { t } = usePage();
  const shown = paid.bySegment[module.segments[0]];
  const answer = shown?.pages[shown.index];
  if (!shown || !answer) {
    if (form.isPending) return <Skeleton />;
    const invitation = (
      <EmptyState
        icon={Search}
        title={t(form.values.query ? 'search.ready' : 'search.start')}
        text={t('search.startText')}
      />
    );
    return module.hasTrends ? <OverallTrends segment={module.segments[0]} empty={invitation} /> : invitation;
  }
  const { items, highlights, outsideScope } = answer;
  const trends = shown.pages[0]?.trends;
  const turn = (step: 1 | -1) => (): void => void (form.isPending || form.run(() => paid.turn(shown, step)));
  return (
    <>
      <Covered coverage={answer}>
        <Preview answer={answer} />
      </Covered>
      {items.length > 0 && (
        <>
          {answer.preview && <h2>{t('search.versions')}</h2>}
          <Toolbar question={shown.question} answer={answer} />
          <Results module={module} rows={items} highlights={highlights} />
          <Pager list={answer} cursors={{ pageNumber: shown.index + 1, forward: turn(1), back: turn(-1) }} />
        </>
      )}
      {trends && <Trends trends={trends} title={t('search.trends.ofResults')} />}
      <OutsideScope counts={outsideScope} />
    </>
  );
}

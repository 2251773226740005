import { ArrowRight, Database } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listSourceHealth, type OverviewSource } from '#shared/contract/overview.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { Dialog } from '#site/ui/Dialog.tsx';
import { SourceName, SourceStatus } from '#site/ui/SourceName.tsx';
import { Blank, remedies } from '../Blank.tsx';
import { Caveat, REFRESH_EVERY, Row, Widget } from '../Widget.tsx';

const SHOWN = 3;

/** The operator's own page is closed to the rest of the team, so the list opens here. */
function AllSources({ sources, onClose }: { sources: OverviewSource[]; onClose(): void }): ReactNode {
  const { t, href, can, time, number } = usePage();
  const columns: Column<OverviewSource>[] = [
    { header: t('sources.name'), cell: (source) => <SourceName source={source} /> },
    { header: t('sources.state'), layout: 'fit', cell: ({ status }) => <SourceStatus status={status} /> },
    { header: t('sources.size'), layout: 'fit', cell: ({ size }) => number(size) },
    {
      header: t('sources.lastSuccess'),
      layout: 'fit',
      cell: ({ lastSuccessAt }) => (lastSuccessAt ? time(lastSuccessAt) : t('common.never')),
    },
  ];
  return (
    <Dialog variant="drawer" title={t('overview.sources')} onClose={onClose}>
      {can('operator') && <a href={href(remedies.sources.path)}>{t('overview.manageSources')}</a>}
      <DataTable label={t('overview.sources')} columns={columns} rows={sources} />
    </Dialog>
  );
}

function Health({ sources }: { sources: OverviewSource[] }): ReactNode {
  const { t, time, number } = usePage();
  const [isOpen, setOpen] = useState(false);
  const failing = sources.filter(({ status }) => status === 'failed').length;
  return (
    <>
      <button type="button" className="widget-figure" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <strong>{number(sources.length - failing)}</strong> {t('overview.health.count', { count: sources.length })}
        <ArrowRight />
      </button>
      <ol>
        {sources.slice(0, SHOWN).map(({ id, name, isSample, status, lastSuccessAt }) => (
          <Row key={id} hint={lastSuccessAt ? time(lastSuccessAt) : t('common.never')} {...{ name, isSample }}>
            <SourceStatus status={status} />
          </Row>
        ))}
      </ol>
      {failing > 0 && <Caveat>{t('overview.health.failing', { count: failing })}</Caveat>}
      {isOpen && <AllSources sources={sources} onClose={() => setOpen(false)} />}
    </>
  );
}

export const SourceHealth = island(() => {
  const { t } = usePage();
  return (
    <Widget
      title={t('overview.health.title')}
      icon={Database}
      resource={useResource(listSourceHealth, {}, REFRESH_EVERY)}
    >
      {({ items }) =>
        items.length === 0 ? (
          <Blank
            reason="no_source"
            title={t('overview.noSources')}
            text={t('overview.noSourcesText')}
            remedy={remedies.sources}
          />
        ) : (
          <Health sources={items} />
        )
      }
    </Widget>
  );
});

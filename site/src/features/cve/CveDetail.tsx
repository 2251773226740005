import type { ReactNode } from 'react';
import { cveTerm } from '#shared/catalog/finding-words.ts';
import { formatIfDay } from '#shared/catalog/locales.ts';
import { type CveDetail as Cve, getCve } from '#shared/contract/cve.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { percent } from '#site/lib/percent.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Dialog } from '#site/ui/Dialog.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts } from '#site/ui/Section.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { Flags, Score } from './badges.tsx';
import { ListPart, Product, ReferenceLine } from './detail-parts.tsx';

function Details({ cve }: { cve: Cve }): ReactNode {
  const { t, date, time, locale } = usePage();
  const { epss, forecast, exploitation } = cve;
  const side = (value?: string | null): string => (value ? formatIfDay(cveTerm(value, t), locale) : '–');
  const chance =
    epss !== null &&
    forecast &&
    t('cve.chance', {
      chance: percent(epss, locale),
      percentile: Math.floor(forecast.percentile * 100),
      date: date(forecast.scoredAt),
    });
  return (
    <>
      <div className="row">
        <Score cvss={cve.cvss} />
        <Flags cve={cve} />
      </div>
      {cve.isRejected && <Notice>{t('cve.rejectedText')}</Notice>}
      {cve.title && <strong>{cve.title}</strong>}
      {cve.description && <blockquote className="quoted">{defang(cve.description)}</blockquote>}
      <Facts
        facts={[
          [t('cve.fields.publishedAt'), cve.publishedAt && date(cve.publishedAt)],
          [t('cve.fields.modifiedAt'), cve.modifiedAt && date(cve.modifiedAt)],
          [t('cve.fields.status'), cve.status && cveTerm(cve.status, t)],
          [t('cve.fields.epss'), chance],
          [t('cve.fields.weaknesses'), cve.weaknesses.join(', ')],
          [t('cve.fields.addedAt'), exploitation && date(exploitation.addedAt)],
          [t('cve.fields.requiredAction'), exploitation?.requiredAction],
          [t('cve.fields.dueDate'), exploitation?.dueDate && date(exploitation.dueDate)],
        ]}
      />
      <ListPart title={t('cve.fields.cvss')} items={cve.scores}>
        {(cvss) => (
          <>
            <div className="inline">
              <strong>CVSS {cvss.version}</strong>
              <Score cvss={cvss} />
              <span className="muted">{cvss.scoredBy}</span>
            </div>
            {cvss.vector && <Indicator value={cvss.vector} />}
          </>
        )}
      </ListPart>
      <ListPart title={t('cve.fields.products')} items={cve.affected}>
        {(entry) => <Product entry={entry} />}
      </ListPart>
      <ListPart title={t('cve.fields.references')} items={cve.references}>
        {(reference) => <ReferenceLine reference={reference} />}
      </ListPart>
      <ListPart title={t('cve.fields.changes')} items={cve.changes}>
        {({ at, kind, source, from, to }) => (
          <>
            <div>{t(`cve.changes.${kind}`) + (from || to ? `: ${side(from)} → ${side(to)}` : '')}</div>
            <div className="muted">{`${date(at)} · ${source}`}</div>
          </>
        )}
      </ListPart>
      <ListPart title={t('cve.fields.sources')} items={cve.sources}>
        {(source) => (
          <div className="row row-between">
            <SourceName source={source} />
            <span className="muted">{time(source.seenAt)}</span>
          </div>
        )}
      </ListPart>
    </>
  );
}

export function CveDetail({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const cve = useResource(getCve, { id });
  return (
    <Dialog variant="drawer" title={cve.data?.id ?? id} onClose={onClose}>
      <Loaded resource={cve}>{(data) => <Details cve={data} />}</Loaded>
    </Dialog>
  );
}

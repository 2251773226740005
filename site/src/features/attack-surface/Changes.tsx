import { Equal, ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type AssetDetail,
  type Change,
  listScanChanges,
  listScans,
  type Scan,
} from '#shared/contract/attack-surface.ts';
import { usePage } from '#site/lib/island.tsx';
import { useEvidenceWords } from '#site/lib/use-evidence-words.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { Section } from '#site/ui/Section.tsx';
import type { ViewProps } from './view.ts';

const tones: Partial<Record<Change['type'], Tone>> = {
  'problem-found': 'high',
  'problem-fixed': 'good',
  'host-added': 'info',
  'port-opened': 'info',
};
const ONE_SIDED: Change['type'][] = ['host-added', 'host-removed', 'port-opened', 'port-closed'];

function ChangeDetail({ change: { type, from, to, reason, cve } }: { change: Change }): ReactNode {
  const { t, date } = usePage();
  const words = useEvidenceWords();
  if (cve) return cve;
  if (reason) return words.reasons({ reasons: [reason] });
  if (ONE_SIDED.includes(type)) return to ?? from ?? '–';
  const side = (value?: string): string =>
    value && type === 'certificate'
      ? t('attackSurface.changes.validUntil', { date: date(value) })
      : (value ?? t('attackSurface.changes.nothing'));
  return `${side(from)} → ${side(to)}`;
}

function ChangesOf({
  id,
  scanId,
  at,
  isFirst,
}: {
  id: number;
  scanId: number;
  at?: string;
  isFirst: boolean;
}): ReactNode {
  const { t, time } = usePage();
  const list = usePagedResource(listScanChanges, { id, scanId });
  const title = at ? t('attackSurface.changes.title', { time: time(at) }) : t('attackSurface.tabs.changes');
  const columns: Column<Change & { id: number }>[] = [
    {
      header: t('attackSurface.fields.change'),
      layout: 'fit',
      cell: ({ type }) => <Badge tone={tones[type]}>{t(`attackSurface.changes.types.${type}`)}</Badge>,
    },
    {
      header: t('attackSurface.fields.where'),
      cell: ({ subject }) => <code className="surface-subject">{subject}</code>,
    },
    { header: t('attackSurface.fields.detail'), cell: (change) => <ChangeDetail change={change} /> },
  ];
  const empty = (
    <EmptyState icon={Equal} title={t(isFirst ? 'attackSurface.changes.first' : 'attackSurface.changes.none')} />
  );
  return (
    <Section title={title}>
      <PagedTable label={title} {...{ columns, list, empty }} />
    </Section>
  );
}

export function Changes({
  asset: { id },
  detail: { trend },
  url,
  setUrl,
}: ViewProps & { detail: AssetDetail }): ReactNode {
  const { t, time } = usePage();
  const list = usePagedResource(listScans, { id, limit: 10 });
  const scanId = Number(url.scan) || trend.at(-1)?.id;
  const at =
    list.data?.items.find((scan) => scan.id === scanId)?.finishedAt ?? trend.find((scan) => scan.id === scanId)?.at;
  const columns: Column<Scan>[] = [
    { header: t('attackSurface.fields.startedAt'), layout: 'fit', cell: ({ createdAt }) => time(createdAt) },
    {
      header: t('attackSurface.fields.state'),
      cell: ({ status, failure }) => (failure ? t(`errors.${failure}`) : t(`attackSurface.scan.${status}`)),
    },
    { header: t('attackSurface.fields.score'), cell: ({ score }) => score ?? '–' },
    {
      header: t('attackSurface.fields.changes'),
      cell: ({ id: chosen, status, changeCount }) =>
        changeCount === null ? (
          <span className="muted">{status === 'done' ? t('attackSurface.scan.first') : '–'}</span>
        ) : (
          <button type="button" className="link-button" onClick={() => setUrl({ scan: String(chosen) })}>
            {t('attackSurface.scan.changeCount', { count: changeCount })}
          </button>
        ),
    },
  ];
  const empty = <EmptyState icon={ScanSearch} title={t('attackSurface.notScanned')} />;
  return (
    <div className="stack stack-loose">
      {scanId && <ChangesOf {...{ id, scanId, at }} isFirst={trend.length === 1} />}
      <Section title={t('attackSurface.scan.history')}>
        <PagedTable label={t('attackSurface.scan.history')} {...{ columns, list, empty }} />
      </Section>
    </div>
  );
}

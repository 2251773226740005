import { Database, ScanSearch, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Asset, type ListedProblem, listProblems } from '#shared/contract/attack-surface.ts';
import { usePage } from '#site/lib/island.tsx';
import { percent } from '#site/lib/percent.ts';
import { useEvidenceWords } from '#site/lib/use-evidence-words.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';

/** Both tables open with the severity, and end with the way to the finding. */
function useColumns(own: Column<ListedProblem>[]): Column<ListedProblem>[] {
  const { t, date, href } = usePage();
  return [
    {
      header: t('findings.fields.severity'),
      layout: 'fit',
      cell: (problem) => <Badge tone={problem.severity}>{t(`findings.severity.${problem.severity}`)}</Badge>,
    },
    ...own,
    { header: t('attackSurface.fields.since'), layout: 'fit', cell: ({ createdAt }) => date(createdAt) },
    {
      header: t('attackSurface.fields.finding'),
      layout: 'fit',
      cell: ({ finding }) =>
        finding ? (
          <a href={`${href('/dashboard/findings')}?id=${finding.id}`}>{t(`findings.status.${finding.status}`)}</a>
        ) : (
          '–'
        ),
    },
  ];
}

export function Problems({ asset: { id, scannedAt } }: { asset: Asset }): ReactNode {
  const { t } = usePage();
  const words = useEvidenceWords();
  const list = usePagedResource(listProblems, { id, of: 'configuration' });
  const columns = useColumns([
    {
      header: t('attackSurface.fields.where'),
      cell: ({ subject }) => <code className="surface-subject">{subject}</code>,
    },
    { header: t('attackSurface.fields.problem'), cell: (problem) => words.reasons(problem).join(' ') },
  ]);
  const empty = scannedAt ? (
    <EmptyState icon={ShieldCheck} title={t('attackSurface.problems.none')} />
  ) : (
    <EmptyState icon={ScanSearch} title={t('attackSurface.notScanned')} />
  );
  return <PagedTable label={t('attackSurface.tabs.problems')} {...{ columns, list, empty }} />;
}

export function Vulnerabilities({ asset: { id }, hasCves }: { asset: Asset; hasCves: boolean }): ReactNode {
  const { t, can, href, locale } = usePage();
  const list = usePagedResource(listProblems, { id, of: 'vulnerabilities' });
  const columns = useColumns([
    {
      header: t('cve.fields.id'),
      cell: ({ vulnerability: found }) =>
        found && (
          <span className="inline">
            {can('search') ? <a href={`${href('/dashboard/cve')}?id=${found.cve}`}>{found.cve}</a> : found.cve}
            {found.kev && <Badge tone="critical">{t('cve.fields.kev')}</Badge>}
            {found.confidence === 'possible' && <Badge>{t('attackSurface.problems.possible')}</Badge>}
          </span>
        ),
    },
    {
      header: t('attackSurface.fields.host'),
      cell: ({ subject }) => <code className="surface-subject">{subject}</code>,
    },
    { header: t('attackSurface.fields.software'), cell: ({ vulnerability }) => vulnerability?.product },
    {
      header: t('cve.fields.epss'),
      layout: 'fit',
      cell: ({ vulnerability }) =>
        typeof vulnerability?.epss === 'number' ? percent(vulnerability.epss, locale) : '–',
    },
    {
      header: t('cve.fields.cvss'),
      layout: 'fit',
      cell: ({ vulnerability }) => vulnerability?.cvss?.toFixed(1) ?? '–',
    },
  ]);
  const why = hasCves ? 'noCves' : 'noSource';
  const empty = (
    <EmptyState
      icon={hasCves ? ShieldCheck : Database}
      title={t(`attackSurface.problems.${why}`)}
      text={t(`attackSurface.problems.${why}Text`)}
    />
  );
  return (
    <>
      <p className="muted">{t('attackSurface.problems.order')}</p>
      <PagedTable label={t('attackSurface.tabs.vulnerabilities')} {...{ columns, list, empty }} />
      <p className="hint">{t('cve.nvdNotice')}</p>
    </>
  );
}

import { Download, FileChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { periodName } from '#shared/catalog/report-words.ts';
import { downloadReport, listReports, type Report } from '#shared/contract/reports.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { saveFile } from '#site/lib/save-file.ts';
import { useAction } from '#site/lib/use-action.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { Section } from '#site/ui/Section.tsx';

function DownloadButton({ report }: { report: Report }): ReactNode {
  const { t, locale } = usePage();
  const { run, isPending } = useAction();
  return (
    <Button
      icon={Download}
      isPending={isPending}
      aria-label={t('reports.list.download', { period: periodName(report, locale) })}
      onClick={() => run(() => call(downloadReport, { id: report.id }).then(saveFile))}
    >
      {t('common.download')}
    </Button>
  );
}

export function Issued(): ReactNode {
  const { t, can, locale, time } = usePage();
  const columns: Column<Report>[] = [
    {
      header: t('reports.period'),
      cell: (report) => (
        <>
          <strong>{periodName(report, locale)}</strong>{' '}
          {report.hasSamples && <Badge tone="info">{t('common.sample')}</Badge>}
          <div className="muted">{t(`reports.languages.${report.locale}`)}</div>
        </>
      ),
    },
    {
      header: t('reports.list.issuedAt'),
      cell: ({ createdAt, issuedBy }) => (
        <>
          {time(createdAt)}
          <div className="muted">{issuedBy ?? t('reports.list.monthly')}</div>
        </>
      ),
    },
    {
      header: 'SHA-256',
      cell: ({ sha256 }) => (
        <div className="report-digest">
          <Indicator value={sha256} />
        </div>
      ),
    },
  ];
  if (can('export'))
    columns.push({ header: t('common.actions'), layout: 'fit', cell: (report) => <DownloadButton report={report} /> });
  return (
    <Section title={t('reports.tabs.issued')} text={t('reports.list.text')}>
      <PagedTable
        label={t('reports.tabs.issued')}
        columns={columns}
        list={usePagedResource(listReports, {})}
        empty={
          <EmptyState
            icon={FileChartColumn}
            title={t('reports.list.empty')}
            text={can('export') ? t('reports.list.emptyText') : t('reports.list.emptyForViewer')}
          />
        }
      />
    </Section>
  );
}

import type { FindOptions, ScopeOptions } from 'sequelize';
import { appendOnlyTable, column, type Row } from '#platform/db/table.ts';
import type { Report } from '#shared/contract/reports.ts';

export interface ReportFields extends Omit<Report, 'createdAt'> {
  organisationId: number;
  /** The PDF as it was issued, encrypted. */
  content: Uint8Array;
  createdAt: Date;
}

export const reports = appendOnlyTable<Row<ReportFields>>('reports', {
  id: column.id(),
  from: { type: column.text(), field: 'first_day' },
  to: { type: column.text(), field: 'last_day' },
  locale: column.text(),
  issuedBy: column.text(),
  hasSamples: column.flag(),
  size: column.number(),
  sha256: column.text(),
  content: column.bytes(),
  createdAt: column.createdAt(),
});

export const withoutContent: typeof reports = (db) =>
  reports(db).scope({ attributes: { exclude: ['content'] } } as ScopeOptions & FindOptions);

export const fileOf = ({
  from,
  to,
  locale,
}: Pick<Report, 'from' | 'to' | 'locale'>): { name: string; contentType: string } => ({
  name: `ronda-report-${from}-${to}-${locale}.pdf`,
  contentType: 'application/pdf',
});

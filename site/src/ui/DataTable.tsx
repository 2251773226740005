import type { ReactNode } from 'react';

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** `fit` takes only the room that it needs; `actions` also hides its header. */
  layout?: 'fit' | 'actions';
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
}

/** Below 600 px each row becomes a card. */
export function DataTable<Row extends { id: number | string }>({
  label,
  columns,
  rows,
}: DataTableProps<Row>): ReactNode {
  return (
    <div className="table-frame">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, layout }) => (
              <th key={header} scope="col" className={layout}>
                <span className={layout === 'actions' ? 'visually-hidden' : undefined}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              {columns.map(({ header, cell, layout }) => (
                <td key={header} data-label={header} className={layout}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

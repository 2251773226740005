import type { ReactNode } from 'react';
import type { PagedResource } from '#site/lib/use-paged-resource.ts';
import { type Column, DataTable } from './DataTable.tsx';
import { Loaded } from './Loaded.tsx';
import { Pager } from './Pager.tsx';

interface PagedTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  list: PagedResource<{ items: Row[]; total: number; nextCursor: string | null }>;
  empty: ReactNode;
}

/** One of the API's lists, in each of its states. */
export function PagedTable<Row extends { id: number }>({
  label,
  columns,
  list,
  empty,
}: PagedTableProps<Row>): ReactNode {
  return (
    <Loaded resource={list}>
      {(page) =>
        page.total === 0 ? (
          empty
        ) : (
          <div className="stack">
            <DataTable label={label} columns={columns} rows={page.items} />
            <Pager list={page} cursors={list.cursors} />
          </div>
        )
      }
    </Loaded>
  );
}

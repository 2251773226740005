import { Inbox } from 'lucide-react';
import { useState } from 'react';
import {
  type Finding,
  findingOrders,
  listAssignees,
  listFindings,
  type Triage,
  updateFindings,
} from '#shared/contract/findings.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { useSelection } from '#site/lib/use-selection.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { FindingsTable } from '#site/ui/FindingsTable.tsx';
import { IncidentDialog } from '#site/ui/IncidentDialog.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { BulkBar } from './BulkBar.tsx';
import { Filters, filterIn } from './Filters.tsx';
import { FindingDetail } from './FindingDetail.tsx';
import { Shortcuts } from './Shortcuts.tsx';
import { useRowFocus } from './use-row-focus.ts';
import './findings.css';

const REFRESH_EVERY = 10_000;

export const Findings = island(() => {
  const { t, can, href } = usePage();
  const { run } = useAction();
  const [url, setUrl] = useUrlState();
  const filter = filterIn(url);
  const order = oneOf(findingOrders, url.order) ?? 'severity';
  const list = usePagedResource(listFindings, { ...filter, order }, REFRESH_EVERY);
  const assignees = useResource(listAssignees, {}).data?.items ?? [];
  const selection = useSelection(list.data?.items);
  const [revision, setRevision] = useState(0);
  const [confirming, setConfirming] = useState<Finding[]>();
  const onPage = list.data?.items.map(({ id }) => id) ?? [];
  const openId = Number(url.id) > 0 ? Number(url.id) : undefined;
  const open = (id: number | undefined): void => setUrl({ id: id?.toString() });
  const rows = useRowFocus(onPage, openId);

  function reload(): void {
    list.reload();
    setRevision((earlier) => earlier + 1);
  }

  /** To the open finding, or else to those that are ticked, or else to the one with the focus. */
  async function change(fields: Triage): Promise<void> {
    const ids = openId ? [openId] : selection.ids.length > 0 ? selection.ids : [rows.current() ?? []].flat();
    if (ids.length === 0) return;
    await call(updateFindings, { ids, ...fields });
    if (!openId) selection.set([]);
    reload();
    showSuccess(t('findings.changed', { count: ids.length }));
  }

  function move(step: 1 | -1): void {
    const id = rows.neighbour(step);
    if (id) (openId ? open : rows.focus)(id);
  }

  return (
    <div className="stack finding-list">
      <Filters {...{ filter, order, assignees }} found={url} onChange={setUrl} />
      <Loaded resource={list}>
        {(page) =>
          page.total === 0 ? (
            <EmptyState
              icon={Inbox}
              title={t('findings.empty')}
              text={t('findings.emptyText')}
              action={<a href={href('/dashboard')}>{t('overview.title')}</a>}
            />
          ) : (
            <>
              <FindingsTable
                findings={page.items}
                selection={can('findings.update') || can('incidents.manage') ? selection : undefined}
                onOpen={open}
              />
              <BulkBar
                {...{ selection, onPage, assignees }}
                onChange={change}
                onConfirm={() => setConfirming(page.items.filter(({ id }) => selection.ids.includes(id)))}
              />
              <Pager list={page} cursors={list.cursors} />
              <Shortcuts
                onMove={move}
                onSelect={() => selection.toggle(rows.current() ?? 0)}
                onChange={(fields) => run(() => change(fields))}
              />
            </>
          )
        }
      </Loaded>
      {openId && (
        <FindingDetail
          id={openId}
          {...{ revision, assignees }}
          onChange={reload}
          onConfirm={setConfirming}
          onClose={() => open(undefined)}
        />
      )}
      {confirming && <IncidentDialog findings={confirming} onClose={() => setConfirming(undefined)} />}
    </div>
  );
});

import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { linkIncidentFindings, listIncidentFindings } from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useSelection } from '#site/lib/use-selection.ts';
import { Button } from '#site/ui/Button.tsx';
import { FindingsTable } from '#site/ui/FindingsTable.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import type { IncidentProps } from './parts.tsx';
import { useReloadWith } from './use-reload-with.ts';

export function IncidentFindings({ incident, onChange }: IncidentProps): ReactNode {
  const { t, can, href } = usePage();
  const { run, isPending } = useAction();
  const { id, fromFindings } = incident;
  const list = usePagedResource(listIncidentFindings, { id });
  useReloadWith(incident, list);
  const selection = useSelection(list.data?.items);
  const inbox = href('/dashboard/findings');
  const unlink = (): Promise<void> => call(linkIncidentFindings, { id, remove: selection.ids }).then(onChange);
  return (
    <>
      {fromFindings.withheld > 0 && (
        <Notice isWarning>{t('incidents.findings.withheld', { count: fromFindings.withheld })}</Notice>
      )}
      <Loaded resource={list}>
        {(page) =>
          page.total === 0 ? (
            <EmptyState
              icon={Inbox}
              title={t('incidents.findings.empty')}
              text={t('incidents.findings.howToAdd')}
              action={<a href={inbox}>{t('incidents.toFindings')}</a>}
            />
          ) : (
            <>
              {can('incidents.manage') && (
                <div className="row row-between">
                  <p className="muted">{t('incidents.findings.howToAdd')}</p>
                  <Button disabled={selection.ids.length === 0} isPending={isPending} onClick={() => run(unlink)}>
                    {t('incidents.findings.unlink')}
                  </Button>
                </div>
              )}
              <FindingsTable
                findings={page.items}
                selection={can('incidents.manage') ? selection : undefined}
                onOpen={(findingId) => location.assign(`${inbox}?id=${findingId}`)}
              />
              <Pager list={page} cursors={list.cursors} />
            </>
          )
        }
      </Loaded>
    </>
  );
}

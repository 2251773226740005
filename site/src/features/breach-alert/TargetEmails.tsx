import { AtSign, Plus, Trash2, Upload } from 'lucide-react';
import { useState } from 'react';
import {
  askOwnerAgain,
  listTargetEmails,
  removeTargetEmails,
  type TargetEmail,
  type TargetEmailState,
  targetEmailKinds,
  updateTargetEmail,
} from '#shared/contract/breach-alert.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePlanAmounts } from '#site/lib/plan-amounts.ts';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useSelection } from '#site/lib/use-selection.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { AllowanceNotice } from '#site/ui/Allowance.tsx';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { TypedConfirmDialog } from '#site/ui/FormDialog.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { RowMenu } from '#site/ui/RowMenu.tsx';
import { selectColumn } from '#site/ui/select-column.tsx';
import { BreachList } from './BreachList.tsx';
import { ImportDialog } from './ImportDialog.tsx';
import { PersonName } from './PersonName.tsx';
import { TargetDialog } from './TargetDialog.tsx';

const FILTERS = [...targetEmailKinds, 'vip', 'former'] as const;
const tones: Record<TargetEmailState, Tone> = {
  watched: 'good',
  queued: 'medium',
  pending: 'medium',
  withdrawn: 'critical',
  former: 'neutral',
};

type Task = { name: 'add' | 'import' | 'removeTicked' } | { name: 'edit' | 'former' | 'remove'; target: TargetEmail };

export const TargetEmails = island(() => {
  const { t, can, number, href } = usePage();
  const { run } = useAction();
  const { occupancy } = usePlanAmounts();
  const [url, setUrl] = useUrlState();
  const filter = { query: url.query, only: oneOf(FILTERS, url.only) };
  const list = usePagedResource(listTargetEmails, filter, 10_000);
  const selection = useSelection(list.data?.items);
  const [task, setTask] = useState<Task>();
  const mayManage = can('breach-alert.manage');
  const opened = list.data?.items.find(({ id }) => String(id) === url.id);
  const allowance = list.data?.allowance;

  function close(): void {
    setTask(undefined);
    list.reload();
  }
  const atOnce = (work: () => Promise<unknown>) => () =>
    run(() =>
      work()
        .then(list.reload)
        .then(() => showSuccess(t('common.saved'))),
    );

  const columns: Column<TargetEmail>[] = [
    {
      header: t('auth.email'),
      cell: (target) => <PersonName person={target} onOpen={() => setUrl({ id: String(target.id) })} />,
    },
    { header: t('breachAlert.kind'), layout: 'fit', cell: ({ kind }) => t(`breachAlert.kinds.${kind}`) },
    {
      header: t('sources.state'),
      cell: ({ state }) => (
        <>
          <Badge tone={tones[state]}>{t(`breachAlert.states.${state}`)}</Badge>
          {state !== 'watched' && <p className="hint">{t(`breachAlert.stateHints.${state}`)}</p>}
        </>
      ),
    },
    {
      header: t('breachAlert.breaches'),
      layout: 'fit',
      cell: ({ breachCount, state }) => (breachCount > 0 || state === 'watched' ? number(breachCount) : '–'),
    },
  ];
  const actions: Column<TargetEmail> = {
    header: t('common.actions'),
    layout: 'actions',
    cell: (target) => {
      const { id, email, state, kind } = target;
      return (
        <RowMenu
          name={email}
          items={[
            { label: t('common.edit'), onSelect: () => setTask({ name: 'edit', target }) },
            state === 'pending' && {
              label: t('breachAlert.askAgain'),
              onSelect: atOnce(() => call(askOwnerAgain, { id })),
            },
            state === 'former' && {
              label: t('breachAlert.restore'),
              onSelect: atOnce(() => call(updateTargetEmail, { id, isFormer: false })),
            },
            state !== 'former' &&
              kind === 'employee' && {
                label: t('breachAlert.markFormer'),
                onSelect: () => setTask({ name: 'former', target }),
              },
            { label: t('common.remove'), onSelect: () => setTask({ name: 'remove', target }) },
          ]}
        />
      );
    },
  };

  const erasing = (
    <>
      {t('breachAlert.erasing')}{' '}
      {can('operator') && <a href={`${href('/dashboard/operator/installation')}#erasure`}>{t('erasure.title')}</a>}
    </>
  );

  return (
    <div className="stack">
      <AllowanceNotice allowance={allowance} of="targetEmails" />
      <Form className="field-row" onSubmit={list.reload}>
        <TextField
          label={t('team.find')}
          type="search"
          value={filter.query ?? ''}
          onChange={(query) => setUrl({ query })}
        />
        <SelectField
          label={t('breachAlert.show')}
          value={filter.only ?? ''}
          options={[
            { value: '', label: t('common.all') },
            ...FILTERS.map((value) => ({ value, label: t(`breachAlert.kinds.${value}`) })),
          ]}
          onChange={(only) => setUrl({ only })}
        />
        {selection.ids.length > 0 && (
          <Button variant="danger" icon={Trash2} onClick={() => setTask({ name: 'removeTicked' })}>
            {t('breachAlert.removeCount', { count: selection.ids.length })}
          </Button>
        )}
        {mayManage && (
          <>
            <Button icon={Upload} onClick={() => setTask({ name: 'import' })}>
              {t('breachAlert.import.title')}
            </Button>
            <Button variant="primary" icon={Plus} onClick={() => setTask({ name: 'add' })}>
              {t('breachAlert.add')}
            </Button>
          </>
        )}
      </Form>
      <PagedTable
        label={t('breachAlert.targets.title')}
        list={list}
        columns={
          mayManage
            ? [selectColumn<TargetEmail>(t('team.select'), selection, ({ email }) => email), ...columns, actions]
            : columns
        }
        empty={
          <EmptyState
            icon={AtSign}
            title={t(filter.query || filter.only ? 'breachAlert.noMatch' : 'breachAlert.targets.empty')}
            text={t('breachAlert.targets.emptyText')}
          />
        }
      />
      {allowance && (
        <p className="hint">{`${t('subscription.limits.targetEmails')}: ${occupancy(allowance.used, allowance.limit)}`}</p>
      )}
      {opened && (
        <BreachList
          email={opened.email}
          isWatched={opened.state === 'watched'}
          onClose={() => setUrl({ id: undefined })}
        />
      )}
      {task?.name === 'add' && <TargetDialog onClose={close} />}
      {task?.name === 'edit' && <TargetDialog target={task.target} onClose={close} />}
      {task?.name === 'import' && <ImportDialog onClose={close} />}
      {task?.name === 'former' && (
        <ConfirmDialog
          title={task.target.email}
          label={t('breachAlert.markFormer')}
          isDestructive={false}
          onClose={close}
          onConfirm={() => call(updateTargetEmail, { id: task.target.id, isFormer: true })}
        >
          {t('breachAlert.formerText')} {erasing}
        </ConfirmDialog>
      )}
      {task?.name === 'remove' && (
        <ConfirmDialog
          title={t('common.removeTitle', { name: task.target.email })}
          label={t('common.remove')}
          onClose={close}
          onConfirm={() => call(removeTargetEmails, { ids: [task.target.id] })}
        >
          {t('breachAlert.removeText')} {erasing}
        </ConfirmDialog>
      )}
      {task?.name === 'removeTicked' && (
        <TypedConfirmDialog
          title={t('breachAlert.removeCount', { count: selection.ids.length })}
          label={t('common.remove')}
          phrase={t('team.deletePhrase')}
          onClose={close}
          onSubmit={() => call(removeTargetEmails, { ids: selection.ids })}
        >
          {t('breachAlert.removeText')}
        </TypedConfirmDialog>
      )}
    </div>
  );
});

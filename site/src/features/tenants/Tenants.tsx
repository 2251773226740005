import { Ellipsis, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  deleteTenant,
  exportTenant,
  inviteTenantOwner,
  listTenants,
  type Tenant,
  updateTenant,
} from '#shared/contract/tenants.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePlanAmounts } from '#site/lib/plan-amounts.ts';
import { saveFile } from '#site/lib/save-file.ts';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button, IconButton } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { TypedConfirmDialog } from '#site/ui/FormDialog.tsx';
import { Menu } from '#site/ui/Menu.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { TermBadge } from '#site/ui/TermBadge.tsx';
import { AssignDialog, CreateDialog, GrantDialog } from './dialogs.tsx';

const switches = {
  suspend: { isSuspended: true },
  resume: { isSuspended: false },
  allowUnmasking: { mayUnmask: true },
  withholdUnmasking: { mayUnmask: false },
};
type Task = keyof typeof switches | 'assign' | 'grant' | 'resend' | 'export' | 'delete';

function tasksFor({ isSuspended, mayUnmask, hasOperator, isOwnerInvited, subscription }: Tenant): Task[] {
  const tasks: (Task | false)[] = [
    'assign',
    subscription.requests.total !== null && 'grant',
    isOwnerInvited && 'resend',
    mayUnmask ? 'withholdUnmasking' : 'allowUnmasking',
    'export',
    !hasOperator && (isSuspended ? 'resume' : 'suspend'),
    !hasOperator && 'delete',
  ];
  return tasks.filter((task) => task !== false);
}

function TenantActions({ tenant, onChange }: { tenant: Tenant; onChange(): void }): ReactNode {
  const { t } = usePage();
  const { run } = useAction();
  const [task, setTask] = useState<Task>();
  const { id, name } = tenant;
  const [label, text] = [t(`tenants.tasks.${task}`), t(`tenants.texts.${task}`)];
  const dialog = {
    title: `${label}: ${name}`,
    onClose() {
      setTask(undefined);
      onChange();
    },
  };

  function start(chosen: Task): void {
    if (chosen === 'export') run(() => call(exportTenant, { id }).then(saveFile));
    else if (chosen === 'resend')
      run(() => call(inviteTenantOwner, { id }).then(() => showSuccess(t('team.invited', { count: 1 }))));
    else setTask(chosen);
  }

  const change = task && task in switches ? switches[task as keyof typeof switches] : undefined;
  return (
    <>
      <Menu
        trigger={<IconButton icon={Ellipsis} label={t('common.actions')} />}
        items={tasksFor(tenant).map((each) => ({ label: t(`tenants.tasks.${each}`), onSelect: () => start(each) }))}
      />
      {task === 'assign' && <AssignDialog tenant={tenant} {...dialog} />}
      {task === 'grant' && <GrantDialog tenant={tenant} {...dialog} />}
      {task === 'delete' && (
        <TypedConfirmDialog
          {...dialog}
          label={label}
          phrase={name}
          onSubmit={() => call(deleteTenant, { id, confirmation: name })}
        >
          {text}
        </TypedConfirmDialog>
      )}
      {change && (
        <ConfirmDialog
          {...dialog}
          label={label}
          isDestructive={task === 'suspend'}
          onConfirm={() => call(updateTenant, { id, ...change })}
        >
          {text}
        </ConfirmDialog>
      )}
    </>
  );
}

export const Tenants = island(() => {
  const { t } = usePage();
  const list = usePagedResource(listTenants, {});
  const [isCreating, setCreating] = useState(false);
  const { occupancy } = usePlanAmounts();
  const columns: Column<Tenant>[] = [
    {
      header: t('organisation.title'),
      cell: ({ name, owner, isSuspended, mayUnmask, isOwnerInvited }) => (
        <>
          <span className="inline">
            <strong>{name}</strong>
            {isSuspended && <Badge tone="critical">{t('tenants.suspended')}</Badge>}
            {!mayUnmask && <Badge tone="medium">{t('tenants.noUnmasking')}</Badge>}
            {isOwnerInvited && <Badge tone="info">{t('team.states.invited')}</Badge>}
          </span>
          <p className="hint">{owner}</p>
        </>
      ),
    },
    {
      header: t('subscription.plan'),
      cell: ({ subscription }) => (
        <span className="inline">
          {subscription.plan.name}
          <TermBadge term={subscription} />
        </span>
      ),
    },
    {
      header: t('subscription.limits.members'),
      cell: ({ subscription: { limits } }) => occupancy(limits.members.used, limits.members.limit),
    },
    {
      header: t('subscription.requests'),
      cell: ({ subscription: { requests } }) => occupancy(requests.used, requests.total),
    },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: (tenant) => <TenantActions tenant={tenant} onChange={list.reload} />,
    },
  ];

  function close(): void {
    setCreating(false);
    list.reload();
  }

  return (
    <div className="stack">
      <div className="row row-end">
        <Button variant="primary" icon={Plus} disabled={!list.data} onClick={() => setCreating(true)}>
          {t('tenants.create')}
        </Button>
      </div>
      <PagedTable label={t('tenants.title')} {...{ columns, list }} empty={null} />
      {isCreating && <CreateDialog title={t('tenants.create')} onClose={close} />}
    </div>
  );
});

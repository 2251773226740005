import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type AssignableRole,
  notificationPresets,
  notifications,
  permissionMessage,
  permissions,
  rolePresets,
} from '#shared/catalog/permissions.ts';
import {
  deleteMembers,
  type ListedMember,
  resendInvitation,
  type TeamMember,
  transferOwnership,
  updateMember,
} from '#shared/contract/team.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { useForm } from '#site/lib/use-form.ts';
import { IconButton } from '#site/ui/Button.tsx';
import { Choices } from '#site/ui/Choices.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { Menu } from '#site/ui/Menu.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { RoleField } from './RoleField.tsx';
import './team.css';

type Task = 'edit' | 'resend' | 'cancel' | 'deactivate' | 'reactivate' | 'delete' | 'transfer';

interface DialogProps {
  member: TeamMember;
  title: string;
  onClose(): void;
}

function EditDialog({ member, ...dialog }: DialogProps): ReactNode {
  const { t } = usePage();
  const form = useForm({
    role: member.role as AssignableRole,
    permissions: member.permissions,
    notifications: member.notifications,
  });
  const changeRole = (role: AssignableRole): void =>
    form.set({ role, permissions: [...rolePresets[role]], notifications: [...notificationPresets[role]] });
  return (
    <FormDialog
      {...dialog}
      form={form}
      label={t('common.save')}
      isValid={() => true}
      onSubmit={() => call(updateMember, { id: member.id, ...form.values })}
    >
      <RoleField value={form.values.role} onChange={changeRole} />
      <Choices
        label={t('team.permissions')}
        options={permissions}
        labelOf={(name) => t(permissionMessage(name))}
        {...form.field('permissions')}
      />
      <Choices
        label={t('team.notifications')}
        options={notifications}
        labelOf={(name) => t(`team.notificationNames.${name}`)}
        {...form.field('notifications')}
      />
    </FormDialog>
  );
}

function TransferDialog({ member, ...dialog }: DialogProps): ReactNode {
  const { t, href } = usePage();
  const form = useForm({ roleAfterwards: 'admin' as AssignableRole, currentPassword: '' });
  const input = { id: member.id, ...form.values };
  const transfer = (): Promise<void> => call(transferOwnership, input).then(() => location.assign(href('/dashboard')));
  return (
    <FormDialog
      {...dialog}
      form={form}
      label={t('team.tasks.transfer')}
      isValid={() => form.check(transferOwnership.input, input)}
      onSubmit={transfer}
    >
      <Notice isWarning>{t('team.texts.transfer', { email: member.email })}</Notice>
      <RoleField label={t('team.roleAfterwards')} {...form.field('roleAfterwards')} />
      <TextField
        label={t('account.currentPassword')}
        type="password"
        autoComplete="current-password"
        {...form.field('currentPassword')}
      />
    </FormDialog>
  );
}

function tasksFor({ state, isOperator }: TeamMember, isOwner: boolean): Task[] {
  if (state === 'invited') return ['edit', 'resend', 'cancel'];
  if (state === 'deactivated') return ['edit', 'reactivate', 'delete'];
  return [
    'edit',
    ...(isOwner ? (['transfer'] as const) : []),
    ...(isOperator ? [] : (['deactivate', 'delete'] as const)),
  ];
}

/** What stops or is let go when a member does, while there is still time to hand it over. */
function LeftBehind({ member: { id, openFindings, activeKeys } }: { member: ListedMember }): ReactNode {
  const { t, href } = usePage();
  return (
    <>
      {openFindings > 0 && (
        <span className="left-behind">
          {t('team.leaving.findings', { count: openFindings })}{' '}
          <a href={`${href('/dashboard/findings')}?assignee=${id}`}>{t('team.leaving.reassign')}</a>
        </span>
      )}
      {activeKeys > 0 && (
        <span className="left-behind">
          {t('team.leaving.keys', { count: activeKeys })}{' '}
          <a href={href('/dashboard/open-api')}>{t('team.leaving.seeKeys')}</a>
        </span>
      )}
    </>
  );
}

export function MemberActions({ member, onChange }: { member: ListedMember; onChange(): void }): ReactNode {
  const { t, can } = usePage();
  const { run } = useAction();
  const [task, setTask] = useState<Task>();
  const { id, email } = member;
  const label = t(`team.tasks.${task}`);
  const dialog = {
    title: `${label}: ${email}`,
    onClose() {
      setTask(undefined);
      onChange();
    },
  };

  function start(chosen: Task): void {
    if (chosen === 'resend')
      run(() => call(resendInvitation, { id }).then(() => showSuccess(t('team.invited', { count: 1 }))));
    else if (chosen === 'reactivate') run(() => call(updateMember, { id, isActive: true }).then(onChange));
    else setTask(chosen);
  }

  const items = tasksFor(member, can('owner')).map((each) => ({
    label: t(`team.tasks.${each}`),
    onSelect: () => start(each),
  }));
  const confirm = (): Promise<unknown> =>
    task === 'deactivate' ? call(updateMember, { id, isActive: false }) : call(deleteMembers, { ids: [id] });
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={t('common.actions')} />} items={items} />
      {task === 'edit' && <EditDialog member={member} {...dialog} />}
      {task === 'transfer' && <TransferDialog member={member} {...dialog} />}
      {task && task !== 'edit' && task !== 'transfer' && (
        <ConfirmDialog {...dialog} label={label} onConfirm={confirm}>
          {t(`team.texts.${task}`)}
          <LeftBehind member={member} />
        </ConfirmDialog>
      )}
    </>
  );
}

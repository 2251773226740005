import { Trash2, Upload, UserPlus, Users } from 'lucide-react';
import { useState } from 'react';
import { rolesManagedBy } from '#shared/catalog/permissions.ts';
import { deleteMembers, type ListedMember, listMembers, setTeamPolicy } from '#shared/contract/team.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useSelection } from '#site/lib/use-selection.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { TypedConfirmDialog } from '#site/ui/FormDialog.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { selectColumn } from '#site/ui/select-column.tsx';
import { Switch } from '#site/ui/Toggle.tsx';
import { ImportDialog, InviteDialog } from './InviteDialogs.tsx';
import { MemberActions } from './MemberActions.tsx';

const tones: Record<ListedMember['state'], Tone> = {
  active: 'good',
  blocked: 'critical',
  deactivated: 'neutral',
  invited: 'info',
};

export const Team = island(() => {
  const { t, time, session } = usePage();
  const { run } = useAction();
  const [{ query }, setUrl] = useUrlState();
  const list = usePagedResource(listMembers, { query });
  const [dialog, setDialog] = useState<'invite' | 'import' | 'delete'>();
  const selection = useSelection(list.data?.items);
  const { ids } = selection;
  const isManaged = ({ id, role }: ListedMember): boolean =>
    id !== session?.user.id && rolesManagedBy(session?.user.role ?? 'viewer').some((each) => each === role);

  function close(): void {
    setDialog(undefined);
    list.reload();
  }

  const columns: Column<ListedMember>[] = [
    selectColumn(t('team.select'), selection, (member) =>
      isManaged(member) && !member.isOperator ? member.email : undefined,
    ),
    {
      header: t('team.member'),
      cell: ({ name, email }) => (
        <>
          <strong>{name}</strong>
          <p className={name && 'hint'}>{email}</p>
        </>
      ),
    },
    {
      header: t('team.role'),
      cell: ({ role, isOperator }) => (
        <span className="inline">
          {t(`team.roles.${role}`)}
          {isOperator && <Badge>{t('shell.groups.operator')}</Badge>}
        </span>
      ),
    },
    {
      header: t('sources.state'),
      cell: ({ state, blockedUntil }) => (
        <>
          <Badge tone={tones[state]}>{t(`team.states.${state}`)}</Badge>
          {blockedUntil && <p className="hint">{t('team.until', { time: time(blockedUntil) })}</p>}
        </>
      ),
    },
    {
      header: t('team.twoFactor'),
      layout: 'fit',
      cell: ({ hasTwoFactor }) => t(hasTwoFactor ? 'common.on' : 'common.off'),
    },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: (member) => isManaged(member) && <MemberActions member={member} onChange={list.reload} />,
    },
  ];
  const seats = list.data?.seats;
  return (
    <div className="stack">
      <Form className="field-row" onSubmit={list.reload}>
        <TextField
          label={t('team.find')}
          type="search"
          value={query ?? ''}
          onChange={(text) => setUrl({ query: text })}
        />
        {ids.length > 0 && (
          <Button variant="danger" icon={Trash2} onClick={() => setDialog('delete')}>
            {t('team.deleteCount', { count: ids.length })}
          </Button>
        )}
        <Button icon={Upload} onClick={() => setDialog('import')}>
          {t('team.import')}
        </Button>
        <Button variant="primary" icon={UserPlus} onClick={() => setDialog('invite')}>
          {t('team.invite')}
        </Button>
      </Form>
      <PagedTable
        label={t('team.title')}
        {...{ columns, list }}
        empty={<EmptyState icon={Users} title={t('team.empty')} />}
      />
      {list.data && (
        <div className="card stack stack-tight">
          <Switch
            checked={list.data.requireTwoFactor}
            onChange={(requireTwoFactor) =>
              run(() => call(setTeamPolicy, { requireTwoFactor }).then(() => location.reload()))
            }
          >
            {t('team.requireTwoFactor')}
          </Switch>
          {seats && seats.limit !== null && (
            <p className="hint">{t('team.seats', { used: seats.used, limit: seats.limit })}</p>
          )}
        </div>
      )}
      {dialog === 'invite' && <InviteDialog onClose={close} />}
      {dialog === 'import' && <ImportDialog onClose={close} />}
      {dialog === 'delete' && (
        <TypedConfirmDialog
          title={t('team.deleteCount', { count: ids.length })}
          label={t('team.tasks.delete')}
          phrase={t('team.deletePhrase')}
          onClose={close}
          onSubmit={() => call(deleteMembers, { ids })}
        >
          {t('team.texts.delete')}
        </TypedConfirmDialog>
      )}
    </div>
  );
});

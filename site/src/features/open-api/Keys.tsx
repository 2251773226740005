import { KeyRound, Lock, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { permissionMessage } from '#shared/catalog/permissions.ts';
import { type ApiKey, listApiKeys, revokeApiKey } from '#shared/contract/api-keys.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { ConfirmDialog, Dialog } from '#site/ui/Dialog.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { Section } from '#site/ui/Section.tsx';
import { FirstCalls } from './FirstCalls.tsx';
import { KeyDialog } from './KeyDialog.tsx';

const EXPIRES_SOON = 14 * 24 * 60 * 60 * 1000;

function State({ state, expiresAt }: ApiKey): ReactNode {
  const { t, date } = usePage();
  const isSoon = state === 'active' && expiresAt !== null && Date.parse(expiresAt) - Date.now() < EXPIRES_SOON;
  return (
    <>
      <Badge tone={isSoon ? 'medium' : state === 'active' ? 'good' : 'neutral'}>
        {t(`openApi.states.${isSoon ? 'expiring' : state}`)}
      </Badge>
      {state !== 'revoked' && (
        <p className="hint">{expiresAt ? t('openApi.until', { date: date(expiresAt) }) : t('openApi.neverExpires')}</p>
      )}
    </>
  );
}

function KeyList(): ReactNode {
  const { t, time } = usePage();
  const list = usePagedResource(listApiKeys, {});
  const [task, setTask] = useState<{ name: 'create' } | { name: 'revoke'; key: ApiKey }>();
  const [secret, setSecret] = useState<string>();
  const named = (scopes: string[]): string => scopes.map((scope) => t(permissionMessage(scope))).join(' · ');

  function close(): void {
    setTask(undefined);
    list.reload();
  }

  const columns: Column<ApiKey>[] = [
    {
      header: t('openApi.key'),
      cell: ({ name, ending, holder }) => (
        <>
          <strong>{name}</strong> <code>…{ending}</code>
          <p className="hint">{t('openApi.actsFor', { name: holder })}</p>
        </>
      ),
    },
    {
      header: t('openApi.scopes'),
      cell: ({ scopes, idleScopes, state, requestsPerMinute }) => (
        <>
          {named(scopes)}
          <p className="hint">{t('openApi.perMinute', { count: requestsPerMinute })}</p>
          {state === 'active' && idleScopes.length > 0 && (
            <p className="field-error">{t('openApi.idle', { list: named(idleScopes) })}</p>
          )}
        </>
      ),
    },
    {
      header: t('openApi.lastUsed'),
      layout: 'fit',
      cell: ({ lastUsedAt, lastUsedFrom }) => (
        <>
          {lastUsedAt ? time(lastUsedAt) : t('common.never')}
          <p className="hint">{lastUsedFrom}</p>
        </>
      ),
    },
    { header: t('openApi.state'), layout: 'fit', cell: (key) => <State {...key} /> },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: (key) =>
        key.state === 'active' && (
          <Button
            variant="quiet"
            aria-label={`${t('openApi.revoke')}: ${key.name}`}
            onClick={() => setTask({ name: 'revoke', key })}
          >
            {t('openApi.revoke')}
          </Button>
        ),
    },
  ];
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => setTask({ name: 'create' })}>
      {t('openApi.create')}
    </Button>
  );
  return (
    <Section title={t('openApi.keys')} text={t('openApi.keysText')} action={create}>
      <PagedTable
        label={t('openApi.keys')}
        {...{ columns, list }}
        empty={<EmptyState icon={KeyRound} title={t('openApi.empty')} text={t('openApi.emptyText')} />}
      />
      {task?.name === 'create' && <KeyDialog onSecret={setSecret} onClose={close} />}
      {task?.name === 'revoke' && (
        <ConfirmDialog
          title={t('openApi.revokeTitle', { name: task.key.name })}
          label={t('openApi.revoke')}
          onClose={close}
          onConfirm={() => call(revokeApiKey, { id: task.key.id })}
        >
          {t('openApi.revokeText')}
        </ConfirmDialog>
      )}
      {secret && !task && (
        <Dialog title={t('openApi.secret')} onClose={() => setSecret(undefined)}>
          <p>{t('openApi.secretText')}</p>
          <Indicator value={secret} />
        </Dialog>
      )}
    </Section>
  );
}

export const Keys = island(() => {
  const { t, can } = usePage();
  return (
    <div className="stack stack-loose">
      {can('keys.manage') ? (
        <KeyList />
      ) : (
        <EmptyState icon={Lock} title={t('openApi.notYours')} text={t('openApi.notYoursText')} />
      )}
      <FirstCalls />
    </div>
  );
});

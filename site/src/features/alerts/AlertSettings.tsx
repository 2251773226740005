import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChannelType } from '#shared/catalog/channels.ts';
import {
  type Channel,
  listChannels,
  listDeliveries,
  removeChannel,
  testChannel,
  updateChannel,
} from '#shared/contract/alerts.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { ConfirmDialog, Dialog } from '#site/ui/Dialog.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { RowMenu } from '#site/ui/RowMenu.tsx';
import { Section } from '#site/ui/Section.tsx';
import { SwitchedOff } from '#site/ui/SwitchedOff.tsx';
import { Switch } from '#site/ui/Toggle.tsx';
import { ChannelDialog } from './ChannelDialog.tsx';
import { DeliveryLog, showOutcome } from './DeliveryLog.tsx';

function Obstacles({ items, switchedOff }: { items: Channel[]; switchedOff: ChannelType[] }): ReactNode {
  const { t } = usePage();
  const stuck = switchedOff.filter(
    (type) => type !== 'member' && type !== 'mail' && items.some((channel) => channel.type === type),
  );
  return (
    <>
      {switchedOff.includes('mail') && <SwitchedOff at="mail">{t('alerts.off.mail')}</SwitchedOff>}
      {stuck.length > 0 && (
        <SwitchedOff>
          {t('alerts.off.channels', { list: stuck.map((type) => t(`alerts.types.${type}`)).join(', ') })}
        </SwitchedOff>
      )}
    </>
  );
}

export const AlertSettings = island(() => {
  const { t } = usePage();
  const { run, isPending } = useAction();
  const list = useResource(listChannels, {});
  const log = usePagedResource(listDeliveries, { limit: 10 }, 5000);
  const [task, setTask] = useState<{ name: 'edit'; channel?: Channel } | { name: 'remove'; channel: Channel }>();
  const [secret, setSecret] = useState<string>();

  function close(): void {
    setTask(undefined);
    list.reload();
  }
  const test = (id: number): Promise<void> =>
    run(() =>
      call(testChannel, { id })
        .then((delivery) => showOutcome(delivery, t))
        .then(log.reload),
    );

  const columns: Column<Channel>[] = [
    {
      header: t('alerts.who'),
      cell: ({ id, name, isEnabled, mayChange }) => (
        <fieldset disabled={!mayChange}>
          <Switch
            checked={isEnabled}
            onChange={(isOn) => run(() => call(updateChannel, { id, isEnabled: isOn }).then(list.reload))}
          >
            <strong>{name}</strong>
          </Switch>
        </fieldset>
      ),
    },
    {
      header: t('alerts.how'),
      cell: ({ type, destination }) => (
        <>
          {t(`alerts.types.${type}`)}
          <p className="hint">{destination}</p>
        </>
      ),
    },
    { header: t('alerts.severity'), layout: 'fit', cell: ({ minSeverity }) => t(`alerts.from.${minSeverity}`) },
    {
      header: t('alerts.timing'),
      layout: 'fit',
      cell: ({ digestAt }) => (digestAt ? t('patrol.schedules.daily', { at: digestAt }) : t('alerts.timings.now')),
    },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: (channel) =>
        channel.mayChange && (
          <span className="inline">
            <Button variant="quiet" disabled={isPending} onClick={() => test(channel.id)}>
              {t('alerts.test')}
            </Button>
            <RowMenu
              name={channel.name}
              items={[
                { label: t('common.edit'), onSelect: () => setTask({ name: 'edit', channel }) },
                channel.type !== 'member' && {
                  label: t('common.remove'),
                  onSelect: () => setTask({ name: 'remove', channel }),
                },
              ]}
            />
          </span>
        ),
    },
  ];
  const add = (
    <Button variant="primary" icon={Plus} disabled={!list.data} onClick={() => setTask({ name: 'edit' })}>
      {t('alerts.add')}
    </Button>
  );
  return (
    <div className="stack stack-loose">
      <Section title={t('alerts.recipients')} text={t('alerts.recipientsText')} action={add}>
        <Loaded resource={list}>
          {(data) => (
            <>
              <Obstacles {...data} />
              <DataTable label={t('alerts.recipients')} columns={columns} rows={data.items} />
            </>
          )}
        </Loaded>
      </Section>
      <DeliveryLog list={log} />
      {task?.name === 'edit' && <ChannelDialog channel={task.channel} onSecret={setSecret} onClose={close} />}
      {task?.name === 'remove' && (
        <ConfirmDialog
          title={t('common.removeTitle', { name: task.channel.name })}
          label={t('common.remove')}
          onClose={close}
          onConfirm={() => call(removeChannel, { id: task.channel.id })}
        >
          {t('alerts.removeText')}
        </ConfirmDialog>
      )}
      {secret && !task && (
        <Dialog title={t('alerts.secret')} onClose={() => setSecret(undefined)}>
          <p>{t('alerts.secretText')}</p>
          <Indicator value={secret} />
        </Dialog>
      )}
    </div>
  );
});

import { getInstallation, type Job, runJob, setSwitches } from '#shared/contract/installation.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Section } from '#site/ui/Section.tsx';
import { Switch } from '#site/ui/Toggle.tsx';
import { Erasure } from './Erasure.tsx';
import { MailServer } from './MailServer.tsx';
import { OperatorContact } from './OperatorContact.tsx';

const REFRESH_EVERY = 5000;
const tones: Record<Job['state'], Tone> = { running: 'info', waiting: 'neutral', failed: 'critical' };

export const Installation = island(() => {
  const { t, time } = usePage();
  const { run } = useAction();
  const resource = useResource(getInstallation, {}, REFRESH_EVERY);
  const columns: Column<Job>[] = [
    {
      header: t('installation.job'),
      cell: ({ name, failReason }) => (
        <>
          {t(`installation.jobNames.${name}`, { defaultValue: name })}
          {failReason && <p className="field-error">{failReason}</p>}
        </>
      ),
    },
    {
      header: t('sources.state'),
      layout: 'fit',
      cell: ({ state }) => <Badge tone={tones[state]}>{t(`installation.states.${state}`)}</Badge>,
    },
    {
      header: t('sources.lastRun'),
      layout: 'fit',
      cell: ({ lastRunAt }) => (lastRunAt ? time(lastRunAt) : t('common.never')),
    },
    { header: t('installation.nextRun'), layout: 'fit', cell: ({ nextRunAt }) => nextRunAt && time(nextRunAt) },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: ({ id }) => (
        <Button variant="quiet" onClick={() => run(() => call(runJob, { id }).then(resource.reload))}>
          {t('installation.runNow')}
        </Button>
      ),
    },
  ];
  return (
    <Loaded resource={resource}>
      {(installation) => (
        <div className="stack stack-loose">
          <div className="card stack">
            {(['maintenance', 'signUp'] as const).map((name) => (
              <div key={name}>
                <Switch
                  checked={installation[name]}
                  onChange={(isOn) => run(() => call(setSwitches, { [name]: isOn }).then(resource.reload))}
                >
                  <strong>{t(`installation.${name}`)}</strong>
                </Switch>
                <p className="hint">{t(`installation.${name}Text`)}</p>
              </div>
            ))}
          </div>
          <Section title={t('installation.mail')}>
            <MailServer mail={installation.mail} onChange={resource.reload} />
          </Section>
          <Section title={t('installation.contact.title')} text={t('installation.contact.text')}>
            <OperatorContact />
          </Section>
          <Section title={t('erasure.title')} text={t('erasure.text')}>
            <Erasure />
          </Section>
          <Section title={t('installation.jobs')}>
            <DataTable label={t('installation.jobs')} columns={columns} rows={installation.jobs} />
          </Section>
        </div>
      )}
    </Loaded>
  );
});

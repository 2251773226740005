import { ArrowLeft, ChevronDown, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { severities } from '#shared/catalog/findings.ts';
import { dutyRules, incidentStatuses, regimes } from '#shared/catalog/incidents.ts';
import type { InputOf } from '#shared/client/client.ts';
import { deleteIncident, updateIncident } from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useWallTime } from '#site/lib/wall-time.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { FormDialog, TypedConfirmDialog } from '#site/ui/FormDialog.tsx';
import { Menu } from '#site/ui/Menu.tsx';
import { MomentField } from '#site/ui/MomentField.tsx';
import { RowMenu } from '#site/ui/RowMenu.tsx';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import { changesFrom } from './changes.ts';
import { type IncidentProps, StatusBadge } from './parts.tsx';

function EditDialog({ incident, onChange, onClose }: IncidentProps & { onClose(): void }): ReactNode {
  const { t } = usePage();
  const wallTime = useWallTime();
  const { id, title, severity, knownAt } = incident;
  const [initial] = useState({ title, severity, knownAt: wallTime(knownAt) });
  const form = useForm(initial);
  const input = { id, ...changesFrom(initial, form.values) };
  return (
    <FormDialog
      title={t('incidents.edit')}
      label={t('common.save')}
      form={form}
      isValid={() => form.check(updateIncident.input, input)}
      onSubmit={() => call(updateIncident, input).then(onChange)}
      onClose={onClose}
    >
      <TextField label={t('incidents.fields.title')} {...form.field('title')} />
      <SelectField
        label={t('findings.fields.severity')}
        options={severities.map((value) => ({ value, label: t(`findings.severity.${value}`) }))}
        {...form.field('severity')}
      />
      <MomentField
        label={t('incidents.fields.knownAt')}
        hint={t('incidents.knownAtMoves')}
        {...form.field('knownAt')}
      />
    </FormDialog>
  );
}

export function Heading({ incident, onChange }: IncidentProps): ReactNode {
  const { t, can, href, time } = usePage();
  const { run } = useAction();
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const { id, title, severity, status, knownAt, isSample, deadlines } = incident;
  const [name, onClose] = [`INS-${id}`, (): void => setDialog(undefined)];
  const item = (
    label: string,
    change: Partial<InputOf<typeof updateIncident>>,
  ): { label: string; onSelect(): void } => ({
    label,
    onSelect: () => run(() => call(updateIncident, { ...change, id }).then(onChange)),
  });
  const notStarted = regimes.filter((regime) => !deadlines.some(({ duty }) => dutyRules[duty].regime === regime));
  return (
    <div className="row row-between incident-heading">
      <div className="stack stack-tight">
        <div className="row">
          <a className="button button-quiet" href={href('/dashboard/incidents')}>
            <ArrowLeft />
            {t('incidents.all')}
          </a>
          <span className="muted">{name}</span>
        </div>
        <h2>{title}</h2>
        <div className="row">
          <SeverityBadge severity={severity} />
          <StatusBadge status={status} />
          {isSample && <Badge tone="info">{t('common.sample')}</Badge>}
          <span className="muted">{t('incidents.knownSince', { time: time(knownAt) })}</span>
        </div>
      </div>
      {can('incidents.manage') && (
        <div className="row">
          <Menu
            trigger={<Button icon={ChevronDown}>{t('findings.setStatus')}</Button>}
            items={incidentStatuses.map((value) => item(t(`incidents.status.${value}`), { status: value }))}
          />
          <Button icon={Pencil} onClick={() => setDialog('edit')}>
            {t('common.edit')}
          </Button>
          <RowMenu
            name={name}
            items={[
              ...notStarted.map((addRegime) =>
                item(t('incidents.addRegime', { regime: t(`incidents.regimes.${addRegime}.title`) }), { addRegime }),
              ),
              { label: t('incidents.delete'), onSelect: () => setDialog('delete') },
            ]}
          />
        </div>
      )}
      {dialog === 'edit' && <EditDialog {...{ incident, onChange, onClose }} />}
      {dialog === 'delete' && (
        <TypedConfirmDialog
          title={t('incidents.delete')}
          label={t('common.remove')}
          phrase={name}
          onSubmit={() => call(deleteIncident, { id }).then(() => location.assign(href('/dashboard/incidents')))}
          onClose={onClose}
        >
          {t('incidents.deleteText')}
        </TypedConfirmDialog>
      )}
    </div>
  );
}

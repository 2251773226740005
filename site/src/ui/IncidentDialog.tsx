import type { ReactNode } from 'react';
import { regimes } from '#shared/catalog/incidents.ts';
import type { Finding } from '#shared/contract/findings.ts';
import {
  confirmIncident,
  getIncidentProfile,
  type IncidentProfile,
  linkIncidentFindings,
  listIncidents,
} from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { useWallTime } from '#site/lib/wall-time.ts';
import { Choices } from './Choices.tsx';
import { Dialog, DialogActions } from './Dialog.tsx';
import { SelectField, TextField } from './Field.tsx';
import { Form } from './Form.tsx';
import { Loaded } from './Loaded.tsx';
import { MomentField } from './MomentField.tsx';
import { Notice } from './Notice.tsx';

interface IncidentDialogProps {
  findings: Finding[];
  onClose(): void;
}

function Confirmation({ findings, profile, onClose }: IncidentDialogProps & { profile: IncidentProfile }): ReactNode {
  const { t, href, time } = usePage();
  const wallTime = useWallTime();
  const [first] = findings;
  const active = useResource(listIncidents, { status: 'active', limit: 100 }).data?.items ?? [];
  const joinable = active.filter(({ isSample }) => isSample === first?.isSample);
  // A title outlives its findings, so it takes their kind and never whom they are about.
  const title = [...new Set(findings.map(({ kind }) => t(`findings.kind.${kind}`)))].slice(0, 3).join(', ');
  const form = useForm({ into: '', title, knownAt: wallTime(), regimes: profile.regimes });
  const { into, ...fields } = form.values;
  const findingIds = findings.map(({ id }) => id);
  const raisedAt = findings.map(({ createdAt }) => createdAt).sort()[0];

  async function submit(): Promise<void> {
    if (into) await call(linkIncidentFindings, { id: Number(into), add: findingIds });
    const id = into || (await call(confirmIncident, { ...fields, findingIds })).id;
    location.assign(href(`/dashboard/incidents/${id}`));
    onClose();
  }

  return (
    <Form onSubmit={() => (into || form.check(confirmIncident.input, fields)) && form.run(submit)}>
      {raisedAt && (
        <p className="muted">{t('incidents.confirm.findings', { count: findings.length, time: time(raisedAt) })}</p>
      )}
      {joinable.length > 0 && (
        <SelectField
          label={t('incidents.confirm.into')}
          options={[
            { value: '', label: t('incidents.confirm.fresh') },
            ...joinable.map((each) => ({ value: String(each.id), label: `INS-${each.id} · ${each.title}` })),
          ]}
          {...form.field('into')}
        />
      )}
      {!into && (
        <>
          <TextField label={t('incidents.fields.title')} {...form.field('title')} />
          <MomentField
            label={t('incidents.fields.knownAt')}
            hint={t('incidents.knownAtHint')}
            {...form.field('knownAt')}
          />
          <Choices
            label={t('incidents.confirm.regimes')}
            options={regimes}
            labelOf={(regime) => t(`incidents.regimes.${regime}.choice`)}
            {...form.field('regimes')}
          />
          <Notice>{t(first?.isSample ? 'incidents.sampleNotice' : 'incidents.notLegalAdvice')}</Notice>
        </>
      )}
      <DialogActions
        label={t(into ? 'common.add' : 'incidents.confirm.submit')}
        onCancel={onClose}
        isPending={form.isPending}
      />
    </Form>
  );
}

/** Confirms a new incident, or adds the findings to one that is not closed, and then opens it. */
export function IncidentDialog({ findings, onClose }: IncidentDialogProps): ReactNode {
  const { t } = usePage();
  const resource = useResource(getIncidentProfile, {});
  return (
    <Dialog title={t('incidents.confirm.title')} onClose={onClose}>
      <Loaded resource={resource}>{(profile) => <Confirmation {...{ findings, profile, onClose }} />}</Loaded>
    </Dialog>
  );
}

import { type ReactNode, useState } from 'react';
import { duties, dutyRules, regimes } from '#shared/catalog/incidents.ts';
import type { Problems } from '#shared/contract/check-input.ts';
import { type IncidentProfile, updateIncidentProfile } from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { type FormState, useForm } from '#site/lib/use-form.ts';
import { SubmitButton } from '#site/ui/Button.tsx';
import { Choices } from '#site/ui/Choices.tsx';
import { TextArea, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Section } from '#site/ui/Section.tsx';
import { changesFrom } from './changes.ts';
import { formOf, type ProfileForm, profileOf, unreadableHoliday } from './profile-form.ts';

const WEEKDAYS = ['1', '2', '3', '4', '5', '6', '7'];

function Card({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const { t } = usePage();
  return (
    <div className="card">
      <Section title={t(`incidents.profile.${name}.title`)} text={t(`incidents.profile.${name}.text`)}>
        <div className="stack">{children}</div>
      </Section>
    </div>
  );
}

function Cards({ form }: { form: FormState<ProfileForm> }): ReactNode {
  const { t, locale, session } = usePage();
  const label = (name: string): string => t(`incidents.profile.fields.${name}`);
  const { periods } = form.values;
  // 1 January 2024 was a Monday.
  const weekday = (number: string): string =>
    new Date(`2024-01-0${number}`).toLocaleDateString(locale, { weekday: 'long', timeZone: 'UTC' });
  return (
    <div className="columns incident-halves">
      <Card name="sender">
        <TextArea label={label('address')} {...form.field('address')} />
        <TextField label={label('officerName')} {...form.field('officerName')} />
        <div className="field-row">
          <TextField label={label('officerEmail')} type="email" {...form.field('officerEmail')} />
          <TextField label={label('officerPhone')} type="tel" {...form.field('officerPhone')} />
        </div>
        <div className="field-row">
          <TextField label={label('signerName')} {...form.field('signerName')} />
          <TextField label={label('signerTitle')} {...form.field('signerTitle')} />
        </div>
      </Card>
      <Card name="recipients">
        {(['pdpAuthority', 'sectorCsirt', 'ojkOffice'] as const).map((name) => (
          <TextArea key={name} label={label(name)} hint={t(`incidents.profile.hints.${name}`)} {...form.field(name)} />
        ))}
      </Card>
      <Card name="rules">
        <Choices
          label={label('regimes')}
          options={regimes}
          labelOf={(regime) => t(`incidents.regimes.${regime}.choice`)}
          {...form.field('regimes')}
        />
        <div className="columns columns-narrow incident-periods">
          {duties.map((duty) => (
            <TextField
              key={duty}
              label={t(`incidents.duties.${duty}.title`)}
              hint={t(`incidents.profile.periodIn.${dutyRules[duty].unit}`, { period: dutyRules[duty].period })}
              inputMode="numeric"
              value={periods[duty]}
              onChange={(period) => form.set({ periods: { ...periods, [duty]: period } })}
            />
          ))}
        </div>
        {form.errors.periods && <p className="field-error">{t('validation.incidentPeriod')}</p>}
      </Card>
      <Card name="calendar">
        <div className="incident-choices">
          <Choices label={label('workingDays')} options={WEEKDAYS} labelOf={weekday} {...form.field('workingDays')} />
        </div>
        {form.errors.workingDays && <p className="field-error">{form.errors.workingDays}</p>}
        <TextArea
          label={label('holidays')}
          hint={t('incidents.profile.hints.holidays', { zone: session?.organisation.timeZone })}
          placeholder={t('incidents.profile.holidayExample', { year: new Date().getFullYear() })}
          {...form.field('holidays')}
        />
      </Card>
    </div>
  );
}

export function StandingFacts({ profile, onChange }: { profile: IncidentProfile; onChange(): void }): ReactNode {
  const { t, can } = usePage();
  const [saved, setSaved] = useState(profile);
  const form = useForm(formOf(profile));
  const changes = changesFrom(profileOf(formOf(saved)), profileOf(form.values));

  function isValid(): boolean {
    const line = unreadableHoliday(form.values);
    const problems: Problems = line ? { holidays: [{ key: 'validation.incidentHoliday', values: { line } }] } : {};
    return form.check(updateIncidentProfile.input, line ? { ...changes, holidays: [] } : changes, problems);
  }

  async function save(): Promise<void> {
    const stored = await call(updateIncidentProfile, changes);
    setSaved(stored);
    form.set(formOf(stored));
    onChange();
    showSuccess(t('common.saved'));
  }

  return (
    <Form onSubmit={() => isValid() && form.run(save)}>
      <fieldset className="stack" disabled={!can('incidents.manage')}>
        <Cards form={form} />
      </fieldset>
      {can('incidents.manage') && <SubmitButton isPending={form.isPending}>{t('common.save')}</SubmitButton>}
    </Form>
  );
}

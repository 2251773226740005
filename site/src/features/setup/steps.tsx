import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { toggled } from '#site/ui/Choices.tsx';
import { FeedTerms } from '#site/ui/FeedTerms.tsx';
import { TextArea, TextField } from '#site/ui/Field.tsx';
import { NewPassword } from '#site/ui/NewPassword.tsx';
import { TimeZoneField } from '#site/ui/TimeZoneField.tsx';
import { Checkbox, Switch } from '#site/ui/Toggle.tsx';
import type { Draft, StepProps } from './draft.ts';

type TextKey = { [Key in keyof Draft]: Draft[Key] extends string ? Key : never }[keyof Draft];

function bind(
  { draft, change, errors }: StepProps,
  field: TextKey,
): { value: string; error?: string; onChange(value: string): void } {
  return { value: draft[field], error: errors[field], onChange: (value) => change({ [field]: value }) };
}

export function AccountStep(props: StepProps): ReactNode {
  const { t } = usePage();
  return (
    <>
      <TextField label={t('auth.name')} autoComplete="name" {...bind(props, 'name')} />
      <TextField label={t('auth.email')} type="email" autoComplete="username" {...bind(props, 'email')} />
      <NewPassword field={(name) => bind(props, name)} />
    </>
  );
}

export function OrganisationStep(props: StepProps): ReactNode {
  const { t } = usePage();
  const { draft, change } = props;
  return (
    <>
      <div className="columns">
        <TextField label={t('organisation.name')} autoComplete="organization" {...bind(props, 'organisationName')} />
        <TimeZoneField {...bind(props, 'timeZone')} />
      </div>
      <TextArea
        label={t('setup.domains')}
        hint={t('setup.domainsHint')}
        placeholder="example.com"
        {...bind(props, 'domains')}
      />
      <Checkbox
        checked={draft.approveDomains}
        onChange={(approveDomains) => change({ approveDomains })}
        hint={t('setup.approveHint')}
      >
        {t('setup.approve')}
      </Checkbox>
      <TextArea label={t('organisation.brands')} hint={t('organisation.brandsHint')} {...bind(props, 'brands')} />
    </>
  );
}

export function SourcesStep({ draft, change, feeds }: StepProps): ReactNode {
  const { t } = usePage();
  const choose = (id: string, isOn: boolean): void => change({ feeds: toggled(draft.feeds, id, isOn) });
  return (
    <>
      {feeds.map((feed) => (
        <div key={feed.id} className="setup-feed">
          <Switch checked={draft.feeds.includes(feed.id)} onChange={(isOn) => choose(feed.id, isOn)}>
            <strong>{feed.title}</strong>
          </Switch>
          <FeedTerms feed={feed} />
        </div>
      ))}
      <Checkbox
        checked={draft.sampleData}
        onChange={(sampleData) => change({ sampleData })}
        hint={t('setup.sampleHint')}
      >
        {t('setup.sample')}
      </Checkbox>
    </>
  );
}

import { type ReactNode, useState } from 'react';
import { type Organisation as Data, getOrganisation, updateOrganisation } from '#shared/contract/organisation.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { linesOf } from '#site/lib/lines.ts';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { SubmitButton } from '#site/ui/Button.tsx';
import { TextArea, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';
import { TimeZoneField } from '#site/ui/TimeZoneField.tsx';
import { Claims } from './Claims.tsx';

function ProfileForm({ organisation }: { organisation: Data }): ReactNode {
  const { t } = usePage();
  const { check, run, errors, isPending } = useAction();
  const [name, setName] = useState(organisation.name);
  const [timeZone, setTimeZone] = useState(organisation.timeZone);
  const [brands, setBrands] = useState(organisation.brands.join('\n'));
  const input = { name, timeZone, brands: linesOf(brands) };
  const save = (): Promise<void> => call(updateOrganisation, input).then(() => showSuccess(t('common.saved')));
  return (
    <Form onSubmit={() => check(updateOrganisation.input, input) && run(save)}>
      <div className="columns">
        <TextField label={t('organisation.name')} value={name} onChange={setName} error={errors.name} />
        <TimeZoneField value={timeZone} onChange={setTimeZone} />
      </div>
      <TextArea
        label={t('organisation.brands')}
        hint={t('organisation.brandsHint')}
        value={brands}
        onChange={setBrands}
        error={errors.brands}
      />
      <SubmitButton isPending={isPending}>{t('common.save')}</SubmitButton>
    </Form>
  );
}

function Profile({ organisation }: { organisation: Data }): ReactNode {
  const { t, can } = usePage();
  const { name, timeZone, brands } = organisation;
  return (
    <Section title={t('organisation.profile')}>
      <div className="card">
        {can('organisation.manage') ? (
          <ProfileForm organisation={organisation} />
        ) : (
          <Facts
            facts={[
              [t('organisation.name'), name],
              [t('organisation.timeZone'), timeZone],
              [t('organisation.brands'), brands.join(', ')],
            ]}
          />
        )}
      </div>
    </Section>
  );
}

/** For the account's settings, where people look for their company and time zone. */
export const OrganisationProfile = island(() => {
  const resource = useResource(getOrganisation, {});
  return <Loaded resource={resource}>{(organisation) => <Profile organisation={organisation} />}</Loaded>;
});

export const Organisation = island(() => {
  const resource = useResource(getOrganisation, {});
  return (
    <Loaded resource={resource}>
      {(organisation) => (
        <div className="stack stack-loose">
          <Claims claims={organisation.claims} onChange={resource.reload} />
          <Profile organisation={organisation} />
        </div>
      )}
    </Loaded>
  );
});

import type { ReactNode } from 'react';
import { type SignOnMode, signOnModes } from '#shared/catalog/single-sign-on.ts';
import { getSignOnSettings, type SignOnSettings, setSignOnMode } from '#shared/contract/single-sign-on.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { SelectField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';
import { SwitchedOff } from '#site/ui/SwitchedOff.tsx';
import { LinkedMembers } from './LinkedMembers.tsx';
import { Provider } from './Provider.tsx';
import { ProviderTest } from './ProviderTest.tsx';

function Registration({ redirectUri, signInUrl, domains }: SignOnSettings): ReactNode {
  const { t } = usePage();
  return (
    <Section title={t('singleSignOn.register.title')} text={t('singleSignOn.register.text')}>
      <div className="card">
        <Facts
          facts={[
            [t('singleSignOn.register.redirectUri'), <Indicator key="back" value={redirectUri} />],
            [t('singleSignOn.register.signInUrl'), <Indicator key="in" value={signInUrl} />],
            [t('singleSignOn.register.domains'), domains.join(', ')],
          ]}
        />
      </div>
    </Section>
  );
}

function Mode({ mode, onChange }: { mode: SignOnMode; onChange(): void }): ReactNode {
  const { t } = usePage();
  const { values, field, run, isPending } = useForm({ mode });

  async function save(): Promise<void> {
    await call(setSignOnMode, values);
    showSuccess(t('common.saved'));
    onChange();
  }

  return (
    <Section title={t('singleSignOn.mode.title')} text={t('singleSignOn.mode.text')}>
      <Form className="card field-row" onSubmit={() => run(save)}>
        <SelectField<SignOnMode>
          label={t('singleSignOn.mode.label')}
          options={signOnModes.map((value) => ({ value, label: t(`singleSignOn.mode.${value}`) }))}
          {...field('mode')}
        />
        <Button type="submit" variant="primary" isPending={isPending} disabled={values.mode === mode}>
          {t('common.save')}
        </Button>
      </Form>
    </Section>
  );
}

function Settings({ settings, onChange }: { settings: SignOnSettings; onChange(): void }): ReactNode {
  const { t, href } = usePage();
  const { isConnectionOn, domains, provider } = settings;
  const toDomains = (
    <a className="button button-outline" href={href('/dashboard/settings/organisation')}>
      {t('organisation.title')}
    </a>
  );
  return (
    <div className="stack stack-loose">
      {!isConnectionOn && <SwitchedOff>{t('errors.sso_connection_off')}</SwitchedOff>}
      {domains.length === 0 && (
        <Notice isWarning action={toDomains}>
          {t('singleSignOn.noDomain')}
        </Notice>
      )}
      <Registration {...settings} />
      <Provider provider={provider} onChange={onChange} />
      {provider && (
        <div key={provider.issuer + provider.clientId} className="stack stack-loose">
          <ProviderTest testedAt={provider.testedAt} onChange={onChange} />
          <Mode mode={provider.mode} onChange={onChange} />
          <LinkedMembers />
        </div>
      )}
    </div>
  );
}

export const SingleSignOn = island(() => {
  const resource = useResource(getSignOnSettings, {});
  return <Loaded resource={resource}>{(data) => <Settings settings={data} onChange={resource.reload} />}</Loaded>;
});

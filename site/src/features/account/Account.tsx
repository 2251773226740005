import type { ReactNode } from 'react';
import { notifications } from '#shared/catalog/permissions.ts';
import { changePassword, type Account as Data, getAccount, updateAccount } from '#shared/contract/account.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { SubmitButton } from '#site/ui/Button.tsx';
import { Choices } from '#site/ui/Choices.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { LocaleField } from '#site/ui/LocaleField.tsx';
import { mismatchIn, NewPassword } from '#site/ui/NewPassword.tsx';
import { Section } from '#site/ui/Section.tsx';
import { SignIns } from './SignIns.tsx';
import { TwoFactor } from './TwoFactor.tsx';

const NO_PASSWORDS = { currentPassword: '', password: '', confirmation: '' };

function Profile({ account }: { account: Data }): ReactNode {
  const { t, locale } = usePage();
  const { values, field, check, run, isPending } = useForm({
    name: account.name,
    locale: account.locale,
    notifications: account.notifications,
  });

  async function save(): Promise<void> {
    await call(updateAccount, values);
    showSuccess(t('common.saved'));
    if (values.locale !== account.locale && values.locale !== locale)
      location.assign(`/${values.locale}/dashboard/settings`);
  }

  return (
    <Form className="card stack" onSubmit={() => check(updateAccount.input, values) && run(save)}>
      <div className="columns">
        <TextField label={t('auth.name')} autoComplete="name" {...field('name')} />
        <LocaleField label={t('account.language')} {...field('locale')} />
      </div>
      <Choices
        label={t('team.notifications')}
        options={notifications}
        labelOf={(name) => t(`team.notificationNames.${name}`)}
        {...field('notifications')}
      />
      <SubmitButton isPending={isPending}>{t('common.save')}</SubmitButton>
    </Form>
  );
}

function Password({ onChange }: { onChange(): void }): ReactNode {
  const { t } = usePage();
  const { values, field, set, check, run, isPending } = useForm(NO_PASSWORDS);

  async function change(): Promise<void> {
    await call(changePassword, values);
    set(NO_PASSWORDS);
    showSuccess(t('account.passwordChanged'));
    onChange();
  }

  return (
    <Form
      className="card stack"
      onSubmit={() => check(changePassword.input, values, mismatchIn(values)) && run(change)}
    >
      <TextField
        label={t('account.currentPassword')}
        type="password"
        autoComplete="current-password"
        {...field('currentPassword')}
      />
      <NewPassword field={field} label={t('auth.newPassword')} />
      <SubmitButton isPending={isPending}>{t('account.changePassword')}</SubmitButton>
    </Form>
  );
}

export const Account = island(() => {
  const { t } = usePage();
  const resource = useResource(getAccount, {});
  return (
    <Loaded resource={resource}>
      {(account) => (
        <div className="stack stack-loose">
          <Section title={t('account.twoFactor.title')}>
            <div className="card stack">
              <TwoFactor state={account.twoFactor} onChange={resource.reload} />
            </div>
          </Section>
          <Section title={t('account.profile')} text={account.email}>
            <Profile account={account} />
          </Section>
          <Section title={t('auth.password')} text={t('account.passwordText')}>
            <Password onChange={resource.reload} />
          </Section>
          <Section title={t('account.signIns')}>
            <SignIns signIns={account.signIns} onChange={resource.reload} />
          </Section>
        </div>
      )}
    </Loaded>
  );
});

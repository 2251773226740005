import { type ReactNode, useEffect, useState } from 'react';
import { localePath } from '#shared/catalog/locales.ts';
import { CallError } from '#shared/client/client.ts';
import { confirmTwoFactor } from '#shared/contract/account.ts';
import { forgotTwoFactor, getSession, resetTwoFactor, signIn } from '#shared/contract/auth.ts';
import { call } from '#site/lib/api.ts';
import { passBotCheck } from '#site/lib/bot-check.ts';
import { enterDashboard } from '#site/lib/enter-dashboard.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { showSnackbar } from '#site/lib/snackbar.ts';
import { $authStatus } from '#site/lib/stores.ts';
import { useAction } from '#site/lib/use-action.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useFragment } from '#site/lib/use-fragment.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { AuthForm, Finished } from './AuthForm.tsx';

/** Only a page of the dashboard, so that a link to the sign-in cannot send someone elsewhere afterwards. */
const safeDestination = (next = ''): string => (/^\/dashboard(\/[\w-]+)*(\?.*)?$/.test(next) ? next : '/dashboard');
const hasCode = (error: unknown, code: string): boolean => error instanceof CallError && error.data?.code === code;

function SignInForm(): ReactNode {
  const { t, href, locale, allowsSignUp } = usePage();
  const [{ next, expired }] = useUrlState();
  const { values, field, check, run, isPending } = useForm({ email: '', password: '', code: '' });
  const [step, setStep] = useState<'password' | 'code' | 'mailed'>('password');
  useEffect(() => {
    $authStatus.set('unauthenticated');
    if (expired) showSnackbar(t('errors.status.401'));
  }, [expired, t]);

  async function enter(botCheck?: string): Promise<void> {
    try {
      await call(signIn, { ...values, botCheck });
    } catch (error) {
      if (hasCode(error, 'bot_check_required') && !botCheck) return enter(await passBotCheck('sign-in'));
      if (hasCode(error, 'two_factor_required')) return setStep('code');
      throw error;
    }
    // An address with no prefix chose no language, so the account's own applies.
    const isChosen = location.pathname.startsWith(`/${locale}/`);
    enterDashboard(localePath(isChosen ? locale : (await call(getSession, {})).user.locale, safeDestination(next)));
  }

  async function mailResetLink(): Promise<void> {
    await call(forgotTwoFactor, { ...values, botCheck: await passBotCheck('forgot-two-factor') });
    setStep('mailed');
  }

  if (step === 'mailed')
    return <Finished title={t('auth.twoFactorReset.title')} text={t('auth.twoFactorReset.mailed')} />;
  const common = { title: t('auth.signIn'), submitLabel: t('auth.signIn'), isPending };
  if (step === 'code') {
    const lost = (
      <Button variant="quiet" disabled={isPending} onClick={() => run(mailResetLink)}>
        {t('auth.lostAuthenticator')}
      </Button>
    );
    return (
      <AuthForm
        key="code"
        {...common}
        intro={t('auth.codeIntro')}
        footer={lost}
        onSubmit={() => check(confirmTwoFactor.input, values) && run(enter)}
      >
        <TextField label={t('auth.code')} autoComplete="one-time-code" autoFocus {...field('code')} />
      </AuthForm>
    );
  }
  const links = (
    <>
      <a href={href('/forgot-password')}>{t('auth.forgot.link')}</a>
      {allowsSignUp && <a href={href('/sign-up')}>{t('auth.signUp.title')}</a>}
    </>
  );
  return (
    <AuthForm
      {...common}
      intro={t('auth.intro')}
      footer={links}
      onSubmit={() => check(signIn.input, values) && run(enter)}
    >
      <TextField label={t('auth.email')} type="email" name="email" autoComplete="username" {...field('email')} />
      <TextField
        label={t('auth.password')}
        type="password"
        name="password"
        autoComplete="current-password"
        {...field('password')}
      />
    </AuthForm>
  );
}

/** It takes a press of the button, because mail scanners open links. */
function TwoFactorReset({ token }: { token: string }): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  const [isDone, setDone] = useState(false);
  const title = t('auth.twoFactorReset.title');
  if (isDone) return <Finished title={title} text={t('auth.twoFactorReset.done')} />;
  const reset = (): Promise<void> => call(resetTwoFactor, { token }).then(() => setDone(true));
  return (
    <AuthForm
      title={title}
      intro={t('auth.twoFactorReset.intro')}
      submitLabel={title}
      isPending={isPending}
      onSubmit={() => run(reset)}
    />
  );
}

export const SignIn = island(() => {
  const token = useFragment('token');
  return token ? <TwoFactorReset token={token} /> : <SignInForm />;
});

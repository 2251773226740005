import { KeyRound } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { confirmTwoFactor } from '#shared/contract/account.ts';
import { forgotTwoFactor, resetTwoFactor, signIn } from '#shared/contract/auth.ts';
import { getSignOnOffer } from '#shared/contract/single-sign-on.ts';
import { call } from '#site/lib/api.ts';
import { passBotCheck } from '#site/lib/bot-check.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { showSnackbar } from '#site/lib/snackbar.ts';
import { $authStatus } from '#site/lib/stores.ts';
import { useAction } from '#site/lib/use-action.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useFragment } from '#site/lib/use-fragment.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { AuthForm, Finished } from './AuthForm.tsx';
import { ProviderSignIn } from './ProviderSignIn.tsx';
import { goOnTo, hasCode } from './signing-in.ts';

function SignInForm(): ReactNode {
  const { t, href, locale, allowsSignUp } = usePage();
  const [{ next, expired, sso }, updateUrl] = useUrlState();
  const offer = useResource(getSignOnOffer, {});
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
      if (hasCode(error, 'single_sign_on_required')) updateUrl({ sso: 'start' });
      throw error;
    }
    await goOnTo(next, locale);
  }

  async function mailResetLink(): Promise<void> {
    await call(forgotTwoFactor, { ...values, botCheck: await passBotCheck('forgot-two-factor') });
    setStep('mailed');
  }

  if (sso) {
    const leave = (): void => updateUrl({ sso: undefined });
    return <ProviderSignIn isBack={sso === 'back'} email={values.email} onUsePassword={leave} />;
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
      otherWay={
        offer.data?.isOffered && (
          <Button icon={KeyRound} onClick={() => updateUrl({ sso: 'start' })}>
            {t('singleSignOn.signIn.use')}
          </Button>
        )
      }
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

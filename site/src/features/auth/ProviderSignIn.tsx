import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { confirmTwoFactor } from '#shared/contract/account.ts';
import { finishSignOn, startSignOn } from '#shared/contract/single-sign-on.ts';
import { call } from '#site/lib/api.ts';
import { failureMessage } from '#site/lib/failure-message.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { AuthForm } from './AuthForm.tsx';
import { LostAuthenticator } from './LostAuthenticator.tsx';
import { chosenLocale, goOnTo, hasCode } from './signing-in.ts';

interface ProviderSignInProps {
  /** The browser has just come back from the provider. */
  isBack: boolean;
  email: string;
  onUsePassword(): void;
}

export function ProviderSignIn({ isBack, email, onUsePassword }: ProviderSignInProps): ReactNode {
  const { t, locale } = usePage();
  const [{ next, organisation }, updateUrl] = useUrlState();
  const { values, field, check, run, isPending } = useForm({ email, code: '' });
  const [step, setStep] = useState<'email' | 'finishing' | 'code' | 'lost'>(isBack ? 'finishing' : 'email');
  const [problem, setProblem] = useState('');

  // The reason stays on the page, since it often has to be read out to someone else.
  function startOver(error: unknown): void {
    setProblem(failureMessage(error, t));
    setStep('email');
    updateUrl({ sso: 'start' });
  }

  async function leave(): Promise<void> {
    setProblem('');
    const input = { email: values.email, locale: chosenLocale(locale), next: next?.slice(0, 1000) };
    const organisationId = Number(organisation) || undefined;
    await call(startSignOn, { ...input, organisationId }).then(({ url }) => location.assign(url), startOver);
  }

  async function finish(): Promise<void> {
    try {
      await call(finishSignOn, { code: values.code });
      await goOnTo(next, locale);
    } catch (error) {
      if (hasCode(error, 'wrong_code')) throw error;
      if (hasCode(error, 'two_factor_required')) setStep('code');
      else startOver(error);
    }
  }

  const arrive = useEffectEvent(() => void (isBack && run(finish)));
  useEffect(() => arrive(), []);

  const title = t('singleSignOn.title');
  if (step === 'finishing') {
    return (
      <div role="status">
        <h1>{title}</h1>
        <p className="muted">{t('singleSignOn.signIn.finishing')}</p>
      </div>
    );
  }
  if (step === 'lost') return <LostAuthenticator onBack={() => setStep('code')} />;
  if (step === 'code') {
    const footer = (
      <Button variant="quiet" onClick={() => setStep('lost')}>
        {t('auth.lostAuthenticator')}
      </Button>
    );
    return (
      <AuthForm
        key="code"
        {...{ title, footer, isPending }}
        intro={t('auth.codeIntro')}
        submitLabel={t('auth.signIn')}
        onSubmit={() => check(confirmTwoFactor.input, values) && run(finish)}
      >
        <TextField label={t('auth.code')} autoComplete="one-time-code" autoFocus {...field('code')} />
      </AuthForm>
    );
  }
  const footer = (
    <Button variant="quiet" onClick={onUsePassword}>
      {t('singleSignOn.signIn.usePassword')}
    </Button>
  );
  return (
    <AuthForm
      {...{ title, footer, isPending }}
      intro={t('singleSignOn.signIn.intro')}
      submitLabel={t('common.continue')}
      onSubmit={() => check(startSignOn.input, values) && run(leave)}
    >
      {problem && (
        <div role="alert">
          <Notice isWarning>{problem}</Notice>
        </div>
      )}
      <TextField
        label={t('auth.email')}
        type="email"
        name="email"
        autoComplete="username"
        autoFocus
        {...field('email')}
      />
    </AuthForm>
  );
}

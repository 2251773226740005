import { type ReactNode, useState } from 'react';
import { forgotTwoFactor } from '#shared/contract/auth.ts';
import { call } from '#site/lib/api.ts';
import { passBotCheck } from '#site/lib/bot-check.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { AuthForm, Finished } from './AuthForm.tsx';

/** For someone who came by single sign-on. Their mailbox may be the provider's too, so it still takes the password. */
export function LostAuthenticator({ onBack }: { onBack(): void }): ReactNode {
  const { t } = usePage();
  const { values, field, check, run, isPending } = useForm({ email: '', password: '' });
  const [isMailed, setMailed] = useState(false);

  async function mailLink(): Promise<void> {
    await call(forgotTwoFactor, { ...values, botCheck: await passBotCheck('forgot-two-factor') });
    setMailed(true);
  }

  const title = t('auth.twoFactorReset.title');
  if (isMailed) return <Finished title={title} text={t('auth.twoFactorReset.mailed')} />;
  const back = (
    <Button variant="quiet" onClick={onBack}>
      {t('common.back')}
    </Button>
  );
  return (
    <AuthForm
      {...{ title, isPending }}
      intro={t('singleSignOn.signIn.lostIntro')}
      submitLabel={t('auth.forgot.submit')}
      footer={back}
      onSubmit={() => check(forgotTwoFactor.input, values) && run(mailLink)}
    >
      <TextField label={t('auth.email')} type="email" autoComplete="username" autoFocus {...field('email')} />
      <TextField label={t('auth.password')} type="password" autoComplete="current-password" {...field('password')} />
    </AuthForm>
  );
}

import { useState } from 'react';
import { forgotPassword } from '#shared/contract/auth.ts';
import { call } from '#site/lib/api.ts';
import { passBotCheck } from '#site/lib/bot-check.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { TextField } from '#site/ui/Field.tsx';
import { AuthForm, Finished } from './AuthForm.tsx';

export const ForgotPassword = island(() => {
  const { t } = usePage();
  const { values, field, check, run, isPending } = useForm({ email: '' });
  const [isSent, setSent] = useState(false);
  const title = t('auth.forgot.title');
  if (isSent) return <Finished title={title} text={t('auth.forgot.sent', values)} />;

  async function send(): Promise<void> {
    await call(forgotPassword, { ...values, botCheck: await passBotCheck('forgot-password') });
    setSent(true);
  }

  return (
    <AuthForm
      title={title}
      intro={t('auth.forgot.intro')}
      submitLabel={t('auth.forgot.submit')}
      isPending={isPending}
      onSubmit={() => check(forgotPassword.input, values) && run(send)}
    >
      <TextField label={t('auth.email')} type="email" autoComplete="username" {...field('email')} />
    </AuthForm>
  );
});

import { useState } from 'react';
import { resetPassword } from '#shared/contract/auth.ts';
import { call } from '#site/lib/api.ts';
import { passBotCheck } from '#site/lib/bot-check.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { useFragment } from '#site/lib/use-fragment.ts';
import { mismatchIn, NewPassword } from '#site/ui/NewPassword.tsx';
import { AuthForm, Finished } from './AuthForm.tsx';

export const ResetPassword = island(() => {
  const { t } = usePage();
  const token = useFragment('token');
  const { values, field, check, run, isPending } = useForm({ password: '', confirmation: '' });
  const [isDone, setDone] = useState(false);
  const title = t('auth.reset.title');
  if (isDone || token === '')
    return <Finished title={title} text={t(isDone ? 'auth.reset.done' : 'errors.link_invalid')} />;
  const input = { token: token ?? '', password: values.password };

  async function reset(): Promise<void> {
    await call(resetPassword, { ...input, botCheck: await passBotCheck('reset-password') });
    setDone(true);
  }

  return (
    <AuthForm
      title={title}
      intro={t('auth.reset.intro')}
      submitLabel={t('common.save')}
      isPending={isPending}
      onSubmit={() => check(resetPassword.input, input, mismatchIn(values)) && run(reset)}
    >
      <NewPassword field={field} label={t('auth.newPassword')} />
    </AuthForm>
  );
});

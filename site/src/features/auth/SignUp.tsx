import { signUp } from '#shared/contract/auth.ts';
import { call } from '#site/lib/api.ts';
import { passBotCheck } from '#site/lib/bot-check.ts';
import { enterDashboard } from '#site/lib/enter-dashboard.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { TextField } from '#site/ui/Field.tsx';
import { mismatchIn, NewPassword } from '#site/ui/NewPassword.tsx';
import { AuthForm } from './AuthForm.tsx';

export const SignUp = island(() => {
  const { t, href, locale } = usePage();
  const { values, field, check, run, isPending } = useForm({
    name: '',
    email: '',
    organisationName: '',
    password: '',
    confirmation: '',
  });

  async function create(): Promise<void> {
    await call(signUp, { ...values, locale, botCheck: await passBotCheck('sign-up') });
    enterDashboard(href('/dashboard'));
  }

  const title = t('auth.signUp.title');
  return (
    <AuthForm
      title={title}
      intro={t('auth.signUp.intro')}
      submitLabel={title}
      isPending={isPending}
      onSubmit={() => check(signUp.input, values, mismatchIn(values)) && run(create)}
    >
      <TextField label={t('auth.name')} autoComplete="name" {...field('name')} />
      <TextField label={t('auth.email')} type="email" autoComplete="username" {...field('email')} />
      <TextField label={t('organisation.name')} autoComplete="organization" {...field('organisationName')} />
      <NewPassword field={field} />
    </AuthForm>
  );
});

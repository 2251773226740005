import { useEffect, useState } from 'react';
import { signIn } from '#shared/contract/auth.ts';
import { call } from '#site/lib/api.ts';
import { forgetConsent } from '#site/lib/consent.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { showSnackbar } from '#site/lib/snackbar.ts';
import { $authStatus } from '#site/lib/stores.ts';
import { useAction } from '#site/lib/use-action.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';

/** Only a page of the dashboard, so that a link to the sign-in cannot send someone elsewhere afterwards. */
const safeDestination = (next = ''): string => (/^\/dashboard(\/[\w-]+)*(\?.*)?$/.test(next) ? next : '/dashboard');

export const SignIn = island(() => {
  const { t, href } = usePage();
  const [{ next, expired }] = useUrlState();
  const { check, run, errors, isPending } = useAction();
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  useEffect(() => {
    $authStatus.set('unauthenticated');
    if (expired) showSnackbar(t('errors.status.401'));
  }, [expired, t]);

  async function enter(): Promise<void> {
    await call(signIn, { email, password });
    forgetConsent();
    $authStatus.set('authenticated');
    location.assign(href(safeDestination(next)));
  }

  return (
    <Form onSubmit={() => check(signIn.input, { email, password }) && run(enter)}>
      <div>
        <h1>{t('auth.signIn')}</h1>
        <p className="muted">{t('auth.intro')}</p>
      </div>
      <TextField
        label={t('auth.email')}
        type="email"
        name="email"
        autoComplete="username"
        value={email}
        onChange={setEmail}
        error={errors.email}
      />
      <TextField
        label={t('auth.password')}
        type="password"
        name="password"
        autoComplete="current-password"
        value={password}
        onChange={setPassword}
        error={errors.password}
      />
      <Button type="submit" variant="primary" isPending={isPending}>
        {t('auth.signIn')}
      </Button>
    </Form>
  );
});

import type { ReactNode } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { acceptInvitation, checkInvitation } from '#shared/contract/auth.ts';
import { call } from '#site/lib/api.ts';
import { enterDashboard } from '#site/lib/enter-dashboard.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { DeadLink, isDeadLink } from '#site/ui/DeadLink.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { mismatchIn, NewPassword } from '#site/ui/NewPassword.tsx';

function AcceptForm({ token, invitation }: { token: string; invitation: OutputOf<typeof checkInvitation> }): ReactNode {
  const { t, href, locale } = usePage();
  const { values, field, check, run, isPending } = useForm({ name: invitation.name, password: '', confirmation: '' });
  const input = { ...values, token, locale };
  const accept = (): Promise<void> => call(acceptInvitation, input).then(() => enterDashboard(href('/dashboard')));
  return (
    <Form onSubmit={() => check(acceptInvitation.input, input, mismatchIn(values)) && run(accept)}>
      <p className="muted">{t('auth.invitation.intro', invitation)}</p>
      <TextField label={t('auth.name')} autoComplete="name" {...field('name')} />
      <NewPassword field={field} />
      <Button type="submit" variant="primary" isPending={isPending}>
        {t('auth.invitation.accept')}
      </Button>
    </Form>
  );
}

export function Invitation({ token }: { token: string }): ReactNode {
  const { t } = usePage();
  const link = useResource(checkInvitation, { token });
  if (isDeadLink(link.error)) return <DeadLink title={t('errors.link_invalid')} text={t('auth.invitation.dead')} />;
  return <Loaded resource={link}>{(invitation) => <AcceptForm token={token} invitation={invitation} />}</Loaded>;
}

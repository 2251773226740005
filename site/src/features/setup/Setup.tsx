import type { ReactNode } from 'react';
import { checkSetupLink } from '#shared/contract/setup.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useFragment } from '#site/lib/use-fragment.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { DeadLink, isDeadLink } from '#site/ui/DeadLink.tsx';
import { Loaded, Skeleton } from '#site/ui/Loaded.tsx';
import { Invitation } from './Invitation.tsx';
import { Wizard } from './Wizard.tsx';

function FirstRun({ token }: { token: string }): ReactNode {
  const { t } = usePage();
  const link = useResource(checkSetupLink, { token });
  if (isDeadLink(link.error)) return <DeadLink title={t('errors.setup_link_invalid')} text={t('setup.deadLink')} />;
  return <Loaded resource={link}>{({ feeds }) => <Wizard token={token} feeds={feeds} />}</Loaded>;
}

/** First-run set-up, or an invitation, as the link says. */
export const Setup = island(() => {
  const { t } = usePage();
  const [token, invitation] = [useFragment('token'), useFragment('invitation')];
  if (token === undefined) return <Skeleton />;
  return (
    <div className="stack">
      <h1>{t(invitation ? 'auth.invitation.title' : 'setup.title')}</h1>
      {invitation ? <Invitation token={invitation} /> : <FirstRun token={token} />}
    </div>
  );
});

import { Link2Off } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { CallError } from '#shared/client/client.ts';
import { checkSetupLink } from '#shared/contract/setup.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Loaded, Skeleton } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Wizard } from './Wizard.tsx';

function DeadLink(): ReactNode {
  const { t, href } = usePage();
  const signIn = (
    <a className="button button-outline" href={href('/login')}>
      {t('auth.signIn')}
    </a>
  );
  return (
    <EmptyState icon={Link2Off} title={t('errors.setup_link_invalid')} text={t('setup.deadLink')} action={signIn} />
  );
}

function CheckedWizard({ token }: { token: string }): ReactNode {
  const link = useResource(checkSetupLink, { token });
  if (link.error instanceof CallError && [403, 422].includes(link.error.status)) return <DeadLink />;
  return <Loaded resource={link}>{({ feeds }) => <Wizard token={token} feeds={feeds} />}</Loaded>;
}

export const Setup = island(() => {
  const { t } = usePage();
  // The token is in the fragment, which only the browser has.
  const [token, setToken] = useState<string>();
  useEffect(() => {
    const readToken = (): void => setToken(new URLSearchParams(location.hash.slice(1)).get('token') ?? '');
    readToken();
    addEventListener('hashchange', readToken);
    return () => removeEventListener('hashchange', readToken);
  }, []);
  return (
    <div className="stack">
      <h1>{t('setup.title')}</h1>
      {token === undefined ? <Skeleton /> : token ? <CheckedWizard token={token} /> : <DeadLink />}
    </div>
  );
});

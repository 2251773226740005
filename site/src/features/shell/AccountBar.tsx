import { useStore } from '@nanostores/react';
import { CircleUserRound, Gauge } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { signOut } from '#shared/contract/auth.ts';
import { call, refreshQuota } from '#site/lib/api.ts';
import { forgetConsent } from '#site/lib/consent.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { $authStatus, $quota } from '#site/lib/stores.ts';
import { useAction } from '#site/lib/use-action.ts';
import { IconButton } from '#site/ui/Button.tsx';
import { Menu } from '#site/ui/Menu.tsx';
import './account-bar.css';

function QuotaMeter(): ReactNode {
  const { t, number } = usePage();
  const quota = useStore($quota, { ssr: 'initial' });
  useEffect(refreshQuota, []);
  if (!quota) return null;
  const { remaining, used } = quota;
  const label =
    remaining === null ? t('shell.requestsUsed', { count: used }) : t('shell.requestsLeft', { count: remaining });
  return (
    <span className="quota-meter" title={label} data-empty={remaining === 0 || undefined}>
      <Gauge />
      {number(remaining ?? used)} <span>{label}</span>
    </span>
  );
}

/** Any island's call can find that the session has ended; this one leads back to the sign-in. */
function useSignInStatus(): void {
  const { href } = usePage();
  useEffect(() => {
    if ($authStatus.get() === 'loading') $authStatus.set('authenticated');
    return $authStatus.subscribe((status) => {
      if (status !== 'unauthenticated') return;
      const next = location.pathname.replace(/^\/(id|en)(?=\/)/, '') + location.search;
      location.assign(`${href('/login')}?${new URLSearchParams({ next, expired: '1' })}`);
    });
  }, [href]);
}

export const AccountBar = island(() => {
  const { t, href, session } = usePage();
  const { run } = useAction();
  useSignInStatus();

  async function leave(): Promise<void> {
    await call(signOut, {});
    forgetConsent();
    location.assign(href('/login'));
  }

  return (
    <div className="account-bar">
      <QuotaMeter />
      <Menu
        trigger={<IconButton icon={CircleUserRound} label={t('shell.account')} />}
        heading={
          <>
            <strong>{session?.user.name}</strong>
            <span className="hint">{session?.user.email}</span>
          </>
        }
        items={[
          { label: t('account.title'), onSelect: () => location.assign(href('/dashboard/settings')) },
          { label: t('auth.signOut'), onSelect: () => run(leave) },
        ]}
      />
    </div>
  );
});

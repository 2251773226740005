import type { ReactNode } from 'react';
import type { Setup } from '#shared/contract/overview.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { Notice } from '#site/ui/Notice.tsx';

/** Whatever keeps Ronda from telling the organisation all that it could. */
export function Notices({ setup }: { setup: Setup }): ReactNode {
  const { t, href, can } = usePage();
  const { run, isPending } = useAction();
  const { hasDomain, unverifiedDomains, hasSamples, isNew, canSendMail, isWatching, isInMaintenance } = setup;
  const link = (path: string, screen: string): ReactNode => (
    <a className="button button-quiet" href={href(path)}>
      {t(`${screen}.title`)}
    </a>
  );
  const toOrganisation = link('/dashboard/settings/organisation', 'organisation');

  async function removeSamples(): Promise<void> {
    // Wanted once, so it stays out of the page's script.
    const { removeSampleData } = await import('#shared/contract/setup.ts');
    await call(removeSampleData, {});
    // Every widget has changed.
    location.reload();
  }

  const removeButton = (
    <Button variant="quiet" isPending={isPending} onClick={() => run(removeSamples)}>
      {t('overview.removeSample')}
    </Button>
  );
  return (
    <>
      {hasSamples && <Notice action={can('operator') && removeButton}>{t('overview.sampleLoaded')}</Notice>}
      {!isWatching && (
        <Notice isWarning action={can('subscription.view') && link('/dashboard/settings/subscription', 'subscription')}>
          {t('overview.notWatching')}
        </Notice>
      )}
      {isInMaintenance && (
        <Notice isWarning action={link('/dashboard/operator/installation', 'installation')}>
          {t('overview.inMaintenance')}
        </Notice>
      )}
      {!hasDomain && !isNew && (
        <Notice isWarning action={toOrganisation}>
          {t('overview.noDomain')}
        </Notice>
      )}
      {unverifiedDomains.length > 0 && (
        <Notice isWarning action={toOrganisation}>
          {t('overview.unverified', { domains: unverifiedDomains.join(', ') })}
        </Notice>
      )}
      {!canSendMail && (
        <Notice isWarning action={can('operator') && link('/dashboard/operator/outbox', 'outbox')}>
          {t('overview.noMail')}
        </Notice>
      )}
    </>
  );
}

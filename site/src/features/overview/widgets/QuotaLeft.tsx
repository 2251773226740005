import { Gauge } from 'lucide-react';
import { getQuota } from '#shared/contract/search.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Progress } from '#site/ui/Progress.tsx';
import { remedies } from '../Blank.tsx';
import { Caveat, Figure, REFRESH_EVERY, Row, Widget } from '../Widget.tsx';

export const QuotaLeft = island(() => {
  const { t, can, date, number } = usePage();
  const path = can(remedies.subscription.access) ? remedies.subscription.path : undefined;
  return (
    <Widget title={t('overview.quota.title')} icon={Gauge} resource={useResource(getQuota, {}, REFRESH_EVERY)}>
      {({ total, remaining, used, expiresAt }) => {
        const hasEnded = expiresAt !== null && Date.parse(expiresAt) < Date.now();
        return (
          <>
            <Figure
              count={remaining ?? used}
              unit={remaining === null ? 'shell.requestsUsed' : 'shell.requestsLeft'}
              path={path}
            />
            {Boolean(total) && <Progress share={(remaining ?? 0) / (total ?? 1)} label={t('overview.quota.title')} />}
            <ul>
              <Row name={t('overview.quota.total')}>
                <strong>{total === null ? t('subscription.unlimited') : number(total)}</strong>
              </Row>
              <Row name={t('overview.quota.ends')}>
                <strong>{expiresAt ? date(expiresAt) : t('overview.quota.endless')}</strong>
              </Row>
            </ul>
            {hasEnded && <Caveat>{t('errors.license_expired')}</Caveat>}
            {!hasEnded && remaining === 0 && <Caveat>{t('overview.quota.empty')}</Caveat>}
            <footer>{t('overview.quota.free')}</footer>
          </>
        );
      }}
    </Widget>
  );
});

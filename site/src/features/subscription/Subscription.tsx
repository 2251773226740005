import type { ReactNode } from 'react';
import {
  type Limit,
  limits,
  limitsOfFeature,
  type PaidFeature,
  paidFeatures,
  spenders,
} from '#shared/catalog/plans.ts';
import { type Subscription as Data, getSubscription, type Term } from '#shared/contract/subscription.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePlanAmounts } from '#site/lib/plan-amounts.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Progress } from '#site/ui/Progress.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';
import { TermBadge } from '#site/ui/TermBadge.tsx';
import { UsageHistory } from './UsageHistory.tsx';

const OVERVIEW = '/dashboard/settings/subscription';

function TermCard({ title, term, children }: { title: ReactNode; term: Term; children?: ReactNode }): ReactNode {
  const { t, date } = usePage();
  return (
    <div className="card stack stack-tight">
      <div className="row row-between">
        <h2>{title}</h2>
        <TermBadge term={term} />
      </div>
      {term.state !== 'not-subscribed' && (
        <p className="muted">
          {term.expiresAt ? t('subscription.validThrough', { date: date(term.expiresAt) }) : t('subscription.noExpiry')}
        </p>
      )}
      {children}
    </div>
  );
}

function Limits({ subscription, shown }: { subscription: Data; shown: readonly Limit[] }): ReactNode {
  const { t } = usePage();
  const { occupancy } = usePlanAmounts();
  return (
    <Section title={t('subscription.limitsTitle')}>
      <div className="card columns columns-narrow">
        {shown.map((name) => {
          const [{ used, limit }, label] = [subscription.limits[name], t(`subscription.limits.${name}`)];
          return (
            <div key={name}>
              <strong>{label}</strong>
              <p className="muted">{occupancy(used, limit)}</p>
              {limit !== null && <Progress share={limit === 0 ? 1 : used / limit} label={label} />}
            </div>
          );
        })}
      </div>
    </Section>
  );
}

function Overview({ subscription }: { subscription: Data }): ReactNode {
  const { t, href } = usePage();
  const { plan, requests, features, state } = subscription;
  const { amount } = usePlanAmounts();
  return (
    <>
      {state === 'expired' && <Notice isWarning>{t('errors.license_expired')}</Notice>}
      <div className="stack">
        <TermCard title={`${t('subscription.plan')}: ${plan.name}`} term={subscription}>
          <Facts
            facts={[
              [t('subscription.quota'), amount(requests.total)],
              [t('subscription.used'), amount(requests.used)],
              [t('subscription.remaining'), amount(requests.remaining)],
            ]}
          />
        </TermCard>
        <div className="columns">
          {paidFeatures.map((feature) => (
            <TermCard
              key={feature}
              term={features[feature]}
              title={<a href={href(`${OVERVIEW}/${feature}`)}>{t(`subscription.features.${feature}.title`)}</a>}
            />
          ))}
        </div>
      </div>
      <Limits subscription={subscription} shown={limits} />
      <UsageHistory shown={spenders} />
    </>
  );
}

function OneFeature({ subscription, feature }: { subscription: Data; feature: PaidFeature }): ReactNode {
  const { t, href } = usePage();
  const term = subscription.features[feature];
  return (
    <>
      <TermCard
        title={<a href={href(OVERVIEW)}>{`${t('subscription.plan')}: ${subscription.plan.name}`}</a>}
        term={term}
      >
        {['expired', 'not-subscribed'].includes(term.state) && <Notice isWarning>{t('subscription.stopped')}</Notice>}
      </TermCard>
      <Limits subscription={subscription} shown={limitsOfFeature[feature]} />
      {feature === 'cyber-patrol' && <UsageHistory shown={spenders.filter((spender) => spender !== 'team')} />}
    </>
  );
}

export const Subscription = island(() => {
  const { path } = usePage();
  const resource = useResource(getSubscription, {});
  const feature = paidFeatures.find((each) => path.endsWith(`/${each}`));
  return (
    <Loaded resource={resource}>
      {(subscription) => (
        <div className="stack stack-loose">
          {feature ? <OneFeature {...{ subscription, feature }} /> : <Overview subscription={subscription} />}
        </div>
      )}
    </Loaded>
  );
});

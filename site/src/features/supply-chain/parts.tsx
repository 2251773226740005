import type { ReactNode } from 'react';
import { severities } from '#shared/catalog/findings.ts';
import type { Translate } from '#shared/catalog/locales.ts';
import { supplierSignals } from '#shared/catalog/supply-chain.ts';
import type { Reach, Supplier } from '#shared/contract/suppliers.ts';
import { usePage } from '#site/lib/island.tsx';
import type { useUrlState } from '#site/lib/use-url-state.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { FailingSources } from '#site/ui/Covered.tsx';
import { Notice } from '#site/ui/Notice.tsx';

/** Milliseconds between reloads, until a new supplier has been checked. */
export const WHILE_PENDING = 1500;

export interface UrlProps {
  url: ReturnType<typeof useUrlState>[0];
  setUrl: ReturnType<typeof useUrlState>[1];
}

export const criticalityOptions = (t: Translate): { value: Supplier['criticality']; label: string }[] =>
  severities.map((value) => ({ value, label: t(`findings.severity.${value}`) }));

export function RiskBadge({ supplier: { risk, isPending } }: { supplier: Supplier }): ReactNode {
  const { t } = usePage();
  if (risk === 'unknown') return <Badge>{t(isPending ? 'supplyChain.pending' : 'supplyChain.risk.unknown')}</Badge>;
  return <Badge tone={risk === 'none' ? 'good' : risk}>{t(`supplyChain.risk.${risk}`)}</Badge>;
}

/** What the risk levels could not take into account. */
export function Gaps({ reach: { signals, isMailChecked }, isBrief }: { reach: Reach; isBrief?: boolean }): ReactNode {
  const { t, can, href } = usePage();
  const unfed = supplierSignals.filter((signal) => signals[signal].outcome === 'no_source');
  const sentences = [
    unfed.length > 0 &&
      t('supplyChain.noSource', { list: unfed.map((each) => t(`supplyChain.signals.${each}`)).join(', ') }),
    !isMailChecked && t('supplyChain.mailOff'),
  ].filter(Boolean);
  const text = sentences.join(' ');
  const toSwitch = can('operator') && (
    <a
      className="button button-outline"
      href={href(unfed.length > 0 ? '/dashboard/operator/sources' : '/dashboard/osint?tab=services')}
    >
      {t(unfed.length > 0 ? 'sources.title' : 'osint.switchOn')}
    </a>
  );
  return (
    <>
      <FailingSources names={[...new Set(Object.values(signals).flatMap(({ failingSources }) => failingSources))]} />
      {text && (isBrief ? <p className="hint">{text}</p> : <Notice action={toSwitch}>{text}</Notice>)}
    </>
  );
}

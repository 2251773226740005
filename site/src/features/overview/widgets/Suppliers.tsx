import { Truck } from 'lucide-react';
import type { ReactNode } from 'react';
import { widgetLists } from '#shared/catalog/overview.ts';
import type { OutputOf } from '#shared/client/client.ts';
import { listSuppliers } from '#shared/contract/suppliers.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import { Blank, type Remedy, Uncovered } from '../Blank.tsx';
import { FailingCaveat, Figure, REFRESH_EVERY, Row, Widget } from '../Widget.tsx';

const toRegister: Remedy = { path: '/dashboard/supply-chain', screen: 'supplyChain', access: 'suppliers.manage' };

function AtRisk({ total, items, summary, reach }: OutputOf<typeof listSuppliers>): ReactNode {
  const { t } = usePage();
  const signals = Object.values(reach.signals);
  const failingSources = [...new Set(signals.flatMap((signal) => signal.failingSources))];
  if (summary.suppliers === 0)
    return <Blank reason="not_set_up" text={t('overview.suppliers.unset')} remedy={toRegister} />;
  if (total === 0) {
    const outcome = signals.every((signal) => signal.outcome === 'no_source') ? 'no_source' : 'nothing_found';
    return <Uncovered widget="suppliers" coverage={{ outcome, failingSources }} />;
  }
  return (
    <>
      <Figure count={total} unit="overview.suppliers.count" path={`${toRegister.path}?risk=at-risk`} />
      <ol>
        {items.map(({ id, name, isSample, factors: [worst] }) => (
          <Row
            key={id}
            path={`${toRegister.path}?risk=at-risk&supplier=${id}`}
            hint={worst && t(`supplyChain.factors.${worst.code}`, { count: worst.count })}
            {...{ name, isSample }}
          >
            {worst && <SeverityBadge severity={worst.level} />}
          </Row>
        ))}
      </ol>
      <FailingCaveat coverage={{ failingSources }} />
    </>
  );
}

export const Suppliers = island(() => {
  const { t, href } = usePage();
  const resource = useResource(listSuppliers, widgetLists.suppliers, REFRESH_EVERY);
  return (
    <Widget title={t('overview.suppliers.title')} icon={Truck} resource={resource}>
      {(list) => (
        <>
          <AtRisk {...list} />
          {list.summary.toReview > 0 && (
            <footer>
              <a href={href(`${toRegister.path}?risk=to-review`)}>{t('supplyChain.summary.toReview')}</a>
            </footer>
          )}
        </>
      )}
    </Widget>
  );
});

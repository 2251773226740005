import { UserRoundX } from 'lucide-react';
import { widgetLists } from '#shared/catalog/overview.ts';
import { listAffected } from '#shared/contract/breach-alert.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import { Blank, remedies, Stopped, Uncovered } from '../Blank.tsx';
import { FailingCaveat, Figure, REFRESH_EVERY, Row, Widget } from '../Widget.tsx';

const LIST = '/dashboard/breach-alert?status=open';

export const Employees = island(() => {
  const { t } = usePage();
  const resource = useResource(listAffected, widgetLists.employees, REFRESH_EVERY);
  return (
    <Widget title={t('overview.employees.title')} icon={UserRoundX} resource={resource}>
      {({ total, items, domains, allowance, coverage }) => {
        if (total === 0 && !allowance.isRunning) return <Stopped />;
        if (total === 0 && domains.length === 0)
          return <Blank reason="not_set_up" text={t('overview.employees.unset')} remedy={remedies.organisation} />;
        if (total === 0) return <Uncovered widget="employees" coverage={coverage} />;
        return (
          <>
            <Figure count={total} unit="overview.employees.count" path={LIST} />
            <ol>
              {items.map(({ id, email, name, isVip, isSample, severity, breachCount }) => (
                <Row
                  key={id}
                  name={name || email}
                  path={`${LIST}&${new URLSearchParams({ email })}`}
                  hint={t('overview.employees.breaches', { count: breachCount })}
                  isSample={isSample}
                >
                  {isVip && <Badge tone="info">VIP</Badge>}
                  <SeverityBadge severity={severity} />
                </Row>
              ))}
            </ol>
            <FailingCaveat coverage={coverage} />
          </>
        );
      }}
    </Widget>
  );
});

import { VenetianMask } from 'lucide-react';
import { whyNoLookalikes } from '#shared/catalog/brand.ts';
import { getProtection } from '#shared/contract/brand.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Blank, remedies, Uncovered } from '../Blank.tsx';
import { FailingCaveat, Figure, REFRESH_EVERY, Row, Widget } from '../Widget.tsx';

const VIEWS = ['listed', 'site', 'mail', 'takedown'] as const;

export const Lookalikes = island(() => {
  const { t, number } = usePage();
  const resource = useResource(getProtection, {}, REFRESH_EVERY);
  return (
    <Widget title={t('overview.lookalikes.title')} icon={VenetianMask} resource={resource}>
      {(protection) => {
        const { counts, feeds } = protection;
        if (counts.likely === 0) {
          const why = whyNoLookalikes(protection);
          if (why === 'noNames')
            return <Blank reason="not_set_up" text={t('overview.lookalikes.unset')} remedy={remedies.organisation} />;
          const outcome = why === 'noSource' ? 'no_source' : 'nothing_found';
          return <Uncovered widget="lookalikes" coverage={{ ...feeds, outcome }} />;
        }
        return (
          <>
            <Figure count={counts.likely} unit="overview.lookalikes.count" path="/dashboard/brand?view=likely" />
            <ul>
              {VIEWS.map((view) => (
                <Row key={view} name={t(`brand.views.${view}`)} path={`/dashboard/brand?view=${view}`}>
                  <strong>{number(counts[view])}</strong>
                </Row>
              ))}
            </ul>
            <FailingCaveat coverage={feeds} />
          </>
        );
      }}
    </Widget>
  );
});

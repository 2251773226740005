import { Skull } from 'lucide-react';
import { HOME_COUNTRY } from '#shared/catalog/overview.ts';
import { getRansomwareActivity } from '#shared/contract/overview.ts';
import { defang } from '#shared/indicators/defang.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { SourceName } from '#site/ui/SourceName.tsx';
import { Uncovered } from '../Blank.tsx';
import { FailingCaveat, Figure, REFRESH_EVERY, Row, Widget } from '../Widget.tsx';

export const Ransomware = island(() => {
  const { t, number } = usePage();
  const resource = useResource(getRansomwareActivity, {}, REFRESH_EVERY);
  return (
    <Widget title={t('overview.ransomware.title')} icon={Skull} resource={resource}>
      {({ from, to, total, earlier, groups, sources, coverage }) => {
        if (total === 0) return <Uncovered widget="ransomware" coverage={coverage} />;
        // The list is a paid search, so the link only fills in its form.
        const search = new URLSearchParams({ module: 'rm', type: 'country', query: HOME_COUNTRY, from, to });
        return (
          <>
            <Figure count={total} unit="overview.ransomware.count" path={`/dashboard/dark-web?${search}`} />
            <p className="hint">{t('overview.ransomware.earlier', { count: earlier })}</p>
            <ol>
              {groups.map(({ name, count }) => (
                <Row key={name} name={defang(name)}>
                  <strong>{number(count)}</strong>
                </Row>
              ))}
            </ol>
            <FailingCaveat coverage={coverage} />
            <footer>
              {sources.map((source) => (
                <SourceName key={source.name} source={source} />
              ))}
            </footer>
          </>
        );
      }}
    </Widget>
  );
});

import { listSources } from '#shared/contract/sources.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Section } from '#site/ui/Section.tsx';
import { Datasets } from './Datasets.tsx';
import { FeedCard } from './FeedCard.tsx';
import './sources.css';

const REFRESH_EVERY = 2000;

export const Sources = island(() => {
  const { t } = usePage();
  const resource = useResource(listSources, {}, REFRESH_EVERY);
  return (
    <Loaded resource={resource}>
      {({ feeds, datasets, formats }) => (
        <div className="stack stack-loose">
          <Section title={t('sources.publicFeeds')} text={t('sources.publicFeedsText')}>
            <div className="columns feed-cards">
              {feeds.map((feed) => (
                <FeedCard key={feed.id} feed={feed} onChange={resource.reload} />
              ))}
            </div>
          </Section>
          <Datasets datasets={datasets} formats={formats} />
        </div>
      )}
    </Loaded>
  );
});

import { listSources } from '#shared/contract/sources.ts';
import { island } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Datasets } from './Datasets.tsx';
import { Feeds } from './Feeds.tsx';
import './sources.css';

const REFRESH_EVERY = 2000;

export const Sources = island(() => {
  const resource = useResource(listSources, {}, REFRESH_EVERY);
  return (
    <Loaded resource={resource}>
      {({ feeds, datasets, formats }) => (
        <div className="stack stack-loose">
          <Datasets
            datasets={datasets.filter(({ id }) => !feeds.some((feed) => feed.dataset?.id === id))}
            formats={formats}
            onChange={resource.reload}
          />
          <Feeds feeds={feeds} onChange={resource.reload} />
        </div>
      )}
    </Loaded>
  );
});

import { getSetupProgress } from '#shared/contract/overview.ts';
import { island } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Checklist } from './Checklist.tsx';
import { Notices } from './Notices.tsx';
import { REFRESH_EVERY } from './Widget.tsx';

/** It often has nothing to say, so it holds no room while it loads. */
export const GettingStarted = island(() => {
  const resource = useResource(getSetupProgress, {}, REFRESH_EVERY);
  return (
    <div className="stack stack-tight overview-notices">
      {Boolean(resource.data ?? resource.error) && (
        <Loaded resource={resource}>
          {(setup) => (
            <>
              <Notices setup={setup} />
              <Checklist setup={setup} />
            </>
          )}
        </Loaded>
      )}
    </div>
  );
});

import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { sourceWords } from '#shared/catalog/finding-words.ts';
import { type Feed, syncFeed, updateFeed } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { Dialog } from '#site/ui/Dialog.tsx';
import { FeedTerms } from '#site/ui/FeedTerms.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts } from '#site/ui/Section.tsx';
import { Switch } from '#site/ui/Toggle.tsx';
import { DatasetDetails } from './DatasetDetails.tsx';
import { FeedSettings } from './FeedSettings.tsx';

export function FeedDrawer({ feed, onChange, onClose }: { feed: Feed; onChange(): void; onClose(): void }): ReactNode {
  const { t, time } = usePage();
  const { run } = useAction();
  const { id: sourceId, enabled, missing, dataset, nextRunAt } = feed;
  const title = sourceWords(feed.title, t);

  async function sync(): Promise<void> {
    const { postponedUntil } = await call(syncFeed, { sourceId });
    showSuccess(
      postponedUntil
        ? t('sources.syncPostponed', { time: time(postponedUntil) })
        : t('sources.syncQueued', { source: title }),
    );
    onChange();
  }

  return (
    <Dialog variant="drawer" title={title} onClose={onClose}>
      <FeedTerms feed={feed} />
      <div className="row row-between">
        <Switch
          checked={enabled}
          onChange={(isOn) => run(() => call(updateFeed, { sourceId, enabled: isOn }).then(onChange))}
        >
          {t('sources.switchOn')}
        </Switch>
        <Button icon={RefreshCw} disabled={!enabled || missing !== null} onClick={() => run(sync)}>
          {t('sources.syncNow')}
        </Button>
      </div>
      {nextRunAt && dataset?.status !== 'running' && <Facts facts={[[t('sources.nextRun'), time(nextRunAt)]]} />}
      {feed.isStale && <Notice isWarning>{t('sources.staleText')}</Notice>}
      <FeedSettings key={`${feed.url} ${feed.targets?.list}`} feed={feed} onChange={onChange} />
      {dataset && <DatasetDetails dataset={dataset} onChange={onChange} />}
    </Dialog>
  );
}

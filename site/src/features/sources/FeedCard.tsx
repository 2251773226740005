import { RefreshCw, Settings2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Feed, syncFeed, updateFeed } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { Dialog, DialogActions } from '#site/ui/Dialog.tsx';
import { FeedTerms } from '#site/ui/FeedTerms.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts } from '#site/ui/Section.tsx';
import { SourceStatus } from '#site/ui/SourceName.tsx';
import { Switch } from '#site/ui/Toggle.tsx';
import { RunSummary } from './RunSummary.tsx';

interface FeedProps {
  feed: Feed;
  onChange(): void;
}

function AddressDialog({ feed, onChange, onClose }: FeedProps & { onClose(): void }): ReactNode {
  const { t } = usePage();
  const { check, run, errors, isPending } = useAction();
  const [url, setUrl] = useState(feed.url);
  // What is shown has no query, so an address that was not edited is left as it is stored.
  const input = { sourceId: feed.id, url: url === feed.url ? undefined : url.trim() || null };
  return (
    <Dialog title={feed.title} onClose={onClose}>
      <Form
        onSubmit={() =>
          check(updateFeed.input, input) && run(() => call(updateFeed, input).then(onChange).then(onClose))
        }
      >
        {feed.isSetByEnvironment && <Notice>{t('sources.setByEnvironment')}</Notice>}
        <TextField
          label={t('sources.address')}
          hint={t('sources.addressHint')}
          type="url"
          value={url}
          onChange={setUrl}
          error={errors.url}
        />
        <DialogActions label={t('common.save')} onCancel={onClose} isPending={isPending} />
      </Form>
    </Dialog>
  );
}

export function FeedCard({ feed, onChange }: FeedProps): ReactNode {
  const { t, time, number } = usePage();
  const { run } = useAction();
  const [isEditing, setEditing] = useState(false);
  const { id: sourceId, title, enabled, dataset, nextRunAt } = feed;

  async function sync(): Promise<void> {
    await call(syncFeed, { sourceId });
    showSuccess(t('sources.syncQueued', { source: title }));
  }

  return (
    <article className="card stack stack-tight" aria-label={title}>
      <div className="row row-between">
        <Switch
          checked={enabled}
          onChange={(isOn) => run(() => call(updateFeed, { sourceId, enabled: isOn }).then(onChange))}
        >
          <strong>{title}</strong>
        </Switch>
        {dataset && <SourceStatus status={dataset.status} />}
      </div>
      <FeedTerms feed={feed} />
      <Facts
        facts={[
          [t('sources.size'), number(dataset?.size ?? 0)],
          [t('sources.lastSuccess'), dataset?.lastSuccessAt ? time(dataset.lastSuccessAt) : t('common.never')],
          [t('sources.nextRun'), nextRunAt ? time(nextRunAt) : t('sources.off')],
        ]}
      />
      {dataset && <RunSummary dataset={dataset} />}
      <div className="row">
        <Button variant="quiet" icon={RefreshCw} disabled={!enabled} onClick={() => run(sync)}>
          {t('sources.syncNow')}
        </Button>
        <Button variant="quiet" icon={Settings2} onClick={() => setEditing(true)}>
          {t('sources.address')}
        </Button>
      </div>
      {isEditing && <AddressDialog feed={feed} onChange={onChange} onClose={() => setEditing(false)} />}
    </article>
  );
}

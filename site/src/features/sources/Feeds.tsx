import { CalendarClock, ShieldBan } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { sourceWords } from '#shared/catalog/finding-words.ts';
import { type Feed, updateFeed } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { Section } from '#site/ui/Section.tsx';
import { Switch } from '#site/ui/Toggle.tsx';
import { BlocklistDialog } from './BlocklistDialog.tsx';
import { FeedDrawer } from './FeedDrawer.tsx';
import { RetentionDialog } from './RetentionDialog.tsx';
import { RunStatus } from './RunSummary.tsx';

const GROUPS = ['leaks', 'vulnerabilities', 'threats', 'companies'];

function groupOf({ holds }: Feed): string {
  if (['credential', 'breach', 'victim', 'message', 'page'].includes(holds)) return 'leaks';
  if (holds === 'company') return 'companies';
  return ['cve', 'kev', 'epss'].includes(holds) ? 'vulnerabilities' : 'threats';
}

function FeedStatus({ feed: { enabled, missing, isStale, dataset } }: { feed: Feed }): ReactNode {
  const { t } = usePage();
  if (missing) return <Badge tone={enabled ? 'critical' : 'neutral'}>{t(`sources.missing.${missing}`)}</Badge>;
  if (isStale && dataset?.status === 'ok') return <Badge tone="medium">{t('sources.stale')}</Badge>;
  if (dataset && (enabled || dataset.status !== 'ok')) return <RunStatus dataset={dataset} />;
  return <span className="muted">{t(enabled ? 'sources.waiting' : 'sources.off')}</span>;
}

export function Feeds({ feeds, onChange }: { feeds: Feed[]; onChange(): void }): ReactNode {
  const { t, time, number } = usePage();
  const { run } = useAction();
  const [openId, setOpenId] = useState<string>();
  const [dialog, setDialog] = useState<'blocklist' | 'retention'>();
  const opened = feeds.find(({ id }) => id === openId);

  function toggle({ id, isReadyMade }: Feed, enabled: boolean): void {
    // Its terms and settings are in the drawer, and have to be seen first.
    if (enabled && !isReadyMade) setOpenId(id);
    else run(() => call(updateFeed, { sourceId: id, enabled }).then(onChange));
  }

  const columnsOf = (group: string): Column<Feed>[] => [
    {
      header: t(`sources.groups.${group}`),
      cell: (feed) => (
        <div className="feed-name">
          <Switch checked={feed.enabled} onChange={(isOn) => toggle(feed, isOn)}>
            <span className="visually-hidden">{sourceWords(feed.title, t)}</span>
          </Switch>
          <button type="button" className="link-button" onClick={() => setOpenId(feed.id)}>
            {sourceWords(feed.title, t)}
          </button>
        </div>
      ),
    },
    { header: t('sources.terms'), cell: ({ licence }) => <span className="muted">{sourceWords(licence, t)}</span> },
    { header: t('sources.state'), cell: (feed) => <FeedStatus feed={feed} /> },
    { header: t('sources.size'), cell: ({ dataset }) => (dataset ? number(dataset.size) : '–') },
    {
      header: t('sources.lastSuccess'),
      cell: ({ dataset }) => (dataset?.lastSuccessAt ? time(dataset.lastSuccessAt) : '–'),
    },
  ];
  const action = (
    <div className="row">
      <Button icon={CalendarClock} onClick={() => setDialog('retention')}>
        {t('sources.retention.title')}
      </Button>
      <Button icon={ShieldBan} onClick={() => setDialog('blocklist')}>
        {t('sources.blocklist')}
      </Button>
    </div>
  );
  return (
    <Section title={t('sources.publicFeeds')} text={t('sources.publicFeedsText')} action={action}>
      <div className="stack feed-tables">
        {GROUPS.map((group) => (
          <DataTable
            key={group}
            label={t(`sources.groups.${group}`)}
            columns={columnsOf(group)}
            rows={feeds.filter((feed) => groupOf(feed) === group)}
          />
        ))}
      </div>
      {opened && <FeedDrawer feed={opened} onChange={onChange} onClose={() => setOpenId(undefined)} />}
      {dialog === 'blocklist' && <BlocklistDialog onClose={() => setDialog(undefined)} />}
      {dialog === 'retention' && <RetentionDialog onClose={() => setDialog(undefined)} />}
    </Section>
  );
}

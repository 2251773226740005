import type { ReactNode } from 'react';
import type { Translate } from '#shared/catalog/locales.ts';
import type { MatchState } from '#shared/catalog/supply-chain.ts';
import { reviewSupplierMatch, type ShownEntry } from '#shared/contract/suppliers.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Part } from '#site/ui/Section.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';

const tones: Record<MatchState, Tone> = { domain: 'high', confirmed: 'high', name: 'medium', dismissed: 'neutral' };

interface ReviewProps {
  supplierId: number;
  onReviewed(): void;
}

/** A headline, and then what else there is to say. */
function linesFor(entry: ShownEntry, t: Translate): (string | false)[] {
  const say = (key: string, values = {}): string => t(`supplyChain.timeline.${key}`, values);
  switch (entry.type) {
    case 'claim':
      return [
        say('claim', { group: defang(entry.group ?? ''), subject: defang(entry.subject) }),
        t('findings.claimNotice'),
      ];
    case 'breach':
      return [
        say('breach', { subject: defang(entry.subject) }),
        Boolean(entry.accounts) && say('accounts', { count: entry.accounts }),
      ];
    case 'credentials':
      return [
        say(entry.isStealerLog ? 'stealerLog' : 'credentials'),
        say('credentialCounts', { staff: entry.staff, onSites: entry.onSites }),
      ];
    case 'mail':
      return [
        say('mail', { domain: defang(entry.domain) }),
        `SPF: ${t(`osint.spf.${entry.spf}`)}`,
        `DMARC: ${t(`osint.dmarc.${entry.dmarc}`)}`,
      ];
    case 'added':
      return [say('added')];
    default:
      return [say(entry.type, { count: entry.count })];
  }
}

function Review({
  findingId,
  state,
  supplierId,
  onReviewed,
}: ReviewProps & { findingId: number; state: MatchState }): ReactNode {
  const { t, can, href } = usePage();
  const { run, isPending } = useAction();
  const answer = (isSupplier: boolean): ReactNode =>
    can('findings.update') && (
      <Button
        disabled={isPending}
        onClick={() => run(() => call(reviewSupplierMatch, { id: supplierId, findingId, isSupplier }).then(onReviewed))}
      >
        {t(isSupplier ? 'supplyChain.review.confirm' : 'supplyChain.review.dismiss')}
      </Button>
    );
  return (
    <div className="row">
      {(state === 'name' || state === 'dismissed') && answer(true)}
      {state !== 'dismissed' && answer(false)}
      <a className="button button-outline" href={`${href('/dashboard/findings')}?id=${findingId}`}>
        {t('supplyChain.review.openFinding')}
      </a>
    </div>
  );
}

function Entry({ entry, ...review }: ReviewProps & { entry: ShownEntry }): ReactNode {
  const { t, date } = usePage();
  const [headline, ...details] = linesFor(entry, t).filter((line) => line !== false);
  return (
    <li>
      <span className="inline muted">
        <time dateTime={entry.date}>{date(entry.date)}</time>
        {'sources' in entry && entry.sources.map((source) => <SourceName key={source.name} source={source} />)}
        {'state' in entry && <Badge tone={tones[entry.state]}>{t(`supplyChain.matches.${entry.state}`)}</Badge>}
      </span>
      <strong>{headline}</strong>
      {details.map((line) => (
        <p key={line} className="muted">
          {line}
        </p>
      ))}
      {'state' in entry && <Review {...review} findingId={entry.findingId} state={entry.state} />}
    </li>
  );
}

export function Timeline({ entries, ...review }: ReviewProps & { entries: ShownEntry[] }): ReactNode {
  const { t } = usePage();
  return (
    <Part title={t('supplyChain.timeline.title')}>
      <ol className="supply-timeline">
        {entries.map((entry) => (
          <Entry key={'findingId' in entry ? entry.findingId : JSON.stringify(entry)} entry={entry} {...review} />
        ))}
      </ol>
    </Part>
  );
}

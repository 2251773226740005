import { CircleCheck, CircleDashed, CirclePause, CloudAlert, DatabaseZap, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Access } from '#shared/catalog/permissions.ts';
import type { Coverage } from '#shared/contract/fields.ts';
import { usePage } from '#site/lib/island.tsx';

const looks = {
  nothing_found: { Icon: CircleCheck, tone: 'good' },
  not_set_up: { Icon: CircleDashed, tone: 'neutral' },
  not_checked: { Icon: Hourglass, tone: 'neutral' },
  no_source: { Icon: DatabaseZap, tone: 'neutral' },
  source_failing: { Icon: CloudAlert, tone: 'critical' },
  stopped: { Icon: CirclePause, tone: 'medium' },
};

/** A page that mends it, offered only to those who may. */
export interface Remedy {
  path: string;
  screen: string;
  access: Access;
}

export const remedies = {
  organisation: { path: '/dashboard/settings/organisation', screen: 'organisation', access: 'organisation.manage' },
  sources: { path: '/dashboard/operator/sources', screen: 'sources', access: 'operator' },
  subscription: { path: '/dashboard/settings/subscription', screen: 'subscription', access: 'subscription.view' },
} satisfies Record<string, Remedy>;

interface BlankProps {
  reason: keyof typeof looks;
  title?: string;
  text: string;
  remedy?: Remedy;
}

/** Why a widget has nothing to show. Only `nothing_found` is good news. */
export function Blank({ reason, title, text, remedy }: BlankProps): ReactNode {
  const { t, can, href } = usePage();
  const { Icon, tone } = looks[reason];
  return (
    <div className={`widget-blank tone-${tone}`}>
      <Icon />
      <strong>{title ?? t(`overview.blank.${reason}`)}</strong>
      <p className="muted">{text}</p>
      {remedy && can(remedy.access) && <a href={href(remedy.path)}>{t(`${remedy.screen}.title`)}</a>}
    </div>
  );
}

export function Stopped(): ReactNode {
  return <Blank reason="stopped" text={usePage().t('subscription.stopped')} remedy={remedies.subscription} />;
}

/** `widget` has the messages `overview.<widget>.nothing` and `.noSource`. */
export function Uncovered({ widget, coverage }: { widget: string; coverage: Coverage }): ReactNode {
  const { t } = usePage();
  const { outcome, failingSources } = coverage;
  if (failingSources.length > 0) {
    const text = t('overview.failing', { sources: failingSources.join(', ') });
    return <Blank reason="source_failing" text={text} remedy={remedies.sources} />;
  }
  if (outcome === 'no_source')
    return <Blank reason="no_source" text={t(`overview.${widget}.noSource`)} remedy={remedies.sources} />;
  return <Blank reason="nothing_found" text={t(`overview.${widget}.nothing`)} />;
}

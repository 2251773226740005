import { ArrowRight, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Coverage } from '#shared/contract/fields.ts';
import { usePage } from '#site/lib/island.tsx';
import type { Resource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';

export const REFRESH_EVERY = 30_000;

interface WidgetProps<Data> {
  title: string;
  icon: LucideIcon;
  resource: Resource<Data>;
  children(data: Data): ReactNode;
}

/** A card that loads, fails and is retried on its own. */
export function Widget<Data>({ title, icon: Icon, resource, children }: WidgetProps<Data>): ReactNode {
  return (
    <section className="card widget" aria-label={title}>
      <h2>
        <Icon className="widget-icon" />
        {title}
      </h2>
      <Loaded resource={resource}>{children}</Loaded>
    </section>
  );
}

interface FigureProps {
  count: number;
  /** A message that follows the count, in its singular or plural. */
  unit: string;
  /** The list that has this many rows. */
  path?: string;
}

export function Figure({ count, unit, path }: FigureProps): ReactNode {
  const { t, href, number } = usePage();
  const words = (
    <>
      <strong>{number(count)}</strong> {t(unit, { count })}
    </>
  );
  if (!path) return <p className="widget-figure">{words}</p>;
  return (
    <a className="widget-figure" href={href(path)}>
      {words}
      <ArrowRight />
    </a>
  );
}

interface RowProps {
  name: string;
  path?: string;
  hint?: string;
  isSample?: boolean;
  /** Stands at the end of the row. */
  children?: ReactNode;
}

export function Row({ name, path, hint, isSample, children }: RowProps): ReactNode {
  const { href } = usePage();
  return (
    <li className="widget-row">
      <div>
        {path ? <a href={href(path)}>{name}</a> : <span>{name}</span>}
        {(hint || isSample) && (
          <p className="hint">
            {isSample && <SampleBadge />} {hint}
          </p>
        )}
      </div>
      {children}
    </li>
  );
}

export function SampleBadge(): ReactNode {
  return <Badge tone="info">{usePage().t('common.sample')}</Badge>;
}

/** Why the figure above it may be too low. */
export function Caveat({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="widget-caveat hint">
      <TriangleAlert />
      <span>{children}</span>
    </p>
  );
}

export function FailingCaveat({
  coverage: { failingSources },
}: {
  coverage: Pick<Coverage, 'failingSources'>;
}): ReactNode {
  const { t } = usePage();
  return failingSources.length > 0 && <Caveat>{t('search.failing', { sources: failingSources.join(', ') })}</Caveat>;
}

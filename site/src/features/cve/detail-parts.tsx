import { type ReactNode, useState } from 'react';
import { cveTerm } from '#shared/catalog/finding-words.ts';
import type { Affected, Reference, VersionRange } from '#shared/contract/cve.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { rangeText } from './range-text.ts';

const SHOWN_AT_FIRST = 6;

export function ListPart<Item>({
  title,
  items,
  children,
}: {
  title: string;
  items: Item[];
  children(item: Item): ReactNode;
}): ReactNode {
  const { t } = usePage();
  const [isWhole, setWhole] = useState(false);
  if (items.length === 0) return null;
  return (
    <section className="stack stack-tight" aria-label={title}>
      <h3>{title}</h3>
      <ul className="cve-list">
        {items.slice(0, isWhole ? undefined : SHOWN_AT_FIRST).map((item) => (
          <li key={JSON.stringify(item)}>{children(item)}</li>
        ))}
      </ul>
      {!isWhole && items.length > SHOWN_AT_FIRST && (
        <div>
          <Button variant="quiet" onClick={() => setWhole(true)}>
            {t('cve.showAll', { total: items.length })}
          </Button>
        </div>
      )}
    </section>
  );
}

export function Product({
  entry: { vendor, product, isAnalysed, ranges, except = [], runsOn },
}: {
  entry: Affected;
}): ReactNode {
  const { t } = usePage();
  const textOf = (range: VersionRange): string =>
    rangeText(range) || t(range.text === '' || range.version === '-' ? 'cve.unstatedVersions' : 'cve.allVersions');
  const listed = (some: VersionRange[]): string => [...new Set(some.map(textOf))].join('; ');
  return (
    <>
      <div className="inline">
        <strong>{`${vendor} ${product}`.replaceAll('_', ' ')}</strong>
        {!isAnalysed && <Badge>{t('cve.asReported')}</Badge>}
      </div>
      <div>{listed(ranges)}</div>
      {except.length > 0 && <div className="muted">{t('cve.except', { versions: listed(except) })}</div>}
      {runsOn && <div className="muted">{t('cve.runsOn', { platforms: runsOn.join(', ') })}</div>}
    </>
  );
}

/** Anyone can have a reference added, and many are exploits, so none is a link. */
export function ReferenceLine({ reference: { url, tags } }: { reference: Reference }): ReactNode {
  const { t } = usePage();
  return (
    <>
      <Indicator value={url} isAddress />
      <div className="muted">{tags.map((tag) => cveTerm(tag, t)).join(', ')}</div>
    </>
  );
}

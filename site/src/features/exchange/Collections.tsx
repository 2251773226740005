import { Download, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { withheldReasons } from '#shared/catalog/exchange.ts';
import { type CollectionSummary, exportStix } from '#shared/contract/exchange.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { saveFile } from '#site/lib/save-file.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';

function Collection({ name, isReady, total, inactive, withdrawn, leftOut }: CollectionSummary): ReactNode {
  const { t, can, number } = usePage();
  const { run, isPending } = useAction();
  const title = t(`exchange.collections.${name}.title`);
  const counts = Object.entries({ inactive, withdrawn, ...leftOut }).filter(([, count]) => count > 0);
  const isLeftOut = (what: string): boolean => withheldReasons.some((reason) => reason === what);

  return (
    <article className="card exchange-collection" aria-label={title}>
      <div className="row row-between">
        <h3>{title}</h3>
        {!isReady && <Badge tone="info">{t('exchange.preparing')}</Badge>}
      </div>
      <strong>{number(total)}</strong>
      <p className="muted">{t(`exchange.collections.${name}.${total === 0 && isReady ? 'empty' : 'text'}`)}</p>
      <dl>
        {counts.map(([what, count]) => (
          <div key={what}>
            <dt>{isLeftOut(what) ? t(`exchange.leftOut.${what}`) : t(`exchange.holds.${what}`)}</dt>
            <dd>{number(count)}</dd>
          </div>
        ))}
      </dl>
      {can('export') && (
        <Button
          icon={Download}
          isPending={isPending}
          disabled={!isReady || total === 0}
          onClick={() => run(() => call(exportStix, { collection: name }).then(saveFile))}
        >
          {t('exchange.download')}
        </Button>
      )}
    </article>
  );
}

export function Collections({ collections }: { collections: CollectionSummary[] }): ReactNode {
  const { t } = usePage();
  if (collections.length === 0) return <EmptyState icon={Lock} title={t('exchange.holds.none')} />;
  return (
    <div className="exchange-collections">
      {collections.map((collection) => (
        <Collection key={collection.name} {...collection} />
      ))}
    </div>
  );
}

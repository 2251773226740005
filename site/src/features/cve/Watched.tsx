import { BellPlus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { listProductWatches, unwatchProduct, watchProduct } from '#shared/contract/cve.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button, IconButton } from '#site/ui/Button.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';

interface Name {
  vendor: string;
  product: string;
}

const nameOf = ({ vendor, product }: Name): string => `${vendor.trim()} ${product.trim()}`.trim();

/** `typed` is what the look-up's fields hold. */
export function Watched({ typed, onChoose }: { typed: Name; onChoose(name: Name): void }): ReactNode {
  const { t, can } = usePage();
  const { run, isPending } = useAction();
  const list = useResource(listProductWatches, {});
  const canChange = can('findings.update');
  const name = nameOf(typed);
  const isWatched = list.data?.items.some((item) => nameOf(item).toLowerCase() === name.toLowerCase());

  async function watch(): Promise<void> {
    await call(watchProduct, { vendor: typed.vendor, product: typed.product });
    list.reload();
    showSuccess(t('cve.watch.added', { name }));
  }

  if (!list.data && !list.error) return null;
  return (
    <Loaded resource={list}>
      {({ items }) => (
        <section className="row" aria-label={t('cve.watch.title')}>
          <strong>{t('cve.watch.title')}</strong>
          {items.map((item) => (
            <span key={item.id} className="cve-watched">
              <button type="button" className="link-button" onClick={() => onChoose(item)}>
                {nameOf(item)}
              </button>
              {item.isSample && <Badge tone="info">{t('common.sample')}</Badge>}
              {canChange && (
                <IconButton
                  icon={X}
                  label={t('cve.watch.remove', { name: nameOf(item) })}
                  onClick={() => run(() => call(unwatchProduct, { id: item.id }).then(list.reload))}
                />
              )}
            </span>
          ))}
          {canChange && name && !isWatched ? (
            <Button variant="quiet" icon={BellPlus} isPending={isPending} onClick={() => run(watch)}>
              {t(typed.product.trim() ? 'cve.watch.addProduct' : 'cve.watch.addVendor')}
            </Button>
          ) : (
            items.length === 0 && <span className="muted">{t(canChange ? 'cve.watch.hint' : 'cve.watch.none')}</span>
          )}
        </section>
      )}
    </Loaded>
  );
}

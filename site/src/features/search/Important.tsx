import { Star } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SearchModule } from '#shared/catalog/modules.ts';
import { listImportant } from '#shared/contract/search.ts';
import { usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { Results } from './Results.tsx';

export function Important({ module }: { module: SearchModule }): ReactNode {
  const { t } = usePage();
  const list = usePagedResource(listImportant, { segment: module.segments[0] });
  return (
    <Loaded resource={list}>
      {(page) =>
        page.total === 0 ? (
          <EmptyState icon={Star} title={t('search.noImportant')} text={t('search.noImportantText')} />
        ) : (
          <>
            <Results module={module} rows={page.items} highlights={[]} />
            <Pager list={page} cursors={list.cursors} />
          </>
        )
      }
    </Loaded>
  );
}

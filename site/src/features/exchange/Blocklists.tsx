import type { ReactNode } from 'react';
import { type BlocklistSummary, listBlocklists } from '#shared/contract/exchange.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';

export function Blocklists(): ReactNode {
  const { t, number } = usePage();
  const columns: Column<BlocklistSummary & { id: string }>[] = [
    { header: t('exchange.lists.list'), layout: 'fit', cell: ({ name }) => t(`exchange.lists.${name}`) },
    { header: t('exchange.lists.address'), cell: ({ url }) => <Indicator value={url} /> },
    { header: t('exchange.lists.lines'), layout: 'fit', cell: ({ total }) => number(total) },
    { header: t('exchange.lists.spared'), layout: 'fit', cell: ({ spared }) => number(spared) },
  ];
  return (
    <Loaded resource={useResource(listBlocklists, {})}>
      {({ items }) => (
        <DataTable
          label={t('exchange.guides.firewall.tab')}
          columns={columns}
          rows={items.map((item) => ({ ...item, id: item.name }))}
        />
      )}
    </Loaded>
  );
}

import { Globe, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import type { Asset, listAssets } from '#shared/contract/attack-surface.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { GradeLetter } from '#site/ui/GradeLetter.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { AssetActions } from './AssetActions.tsx';
import { AddAssetDialog } from './dialogs.tsx';
import { isScanning, ScanProgress, StateBadge, ToVerification } from './status.tsx';

interface AssetListProps {
  page: OutputOf<typeof listAssets>;
  onOpen(id: number): void;
  onChange(): void;
}

function LastScan({ asset }: { asset: Asset }): ReactNode {
  const { t, time } = usePage();
  const { latestScan, scannedAt, state } = asset;
  if (state === 'unverified') return '–';
  if (latestScan && isScanning(asset)) return <ScanProgress scan={latestScan} />;
  return (
    <span className="inline">
      {scannedAt ? time(scannedAt) : t('attackSurface.notScanned')}
      {latestScan?.status === 'failed' && <Badge tone="high">{t('attackSurface.scan.failed')}</Badge>}
    </span>
  );
}

export function AssetList({
  page: { items, allowance, verifiedDomains },
  onOpen,
  onChange,
}: AssetListProps): ReactNode {
  const { t, can, date, number } = usePage();
  const [isAdding, setAdding] = useState(false);
  const { used, limit, isRunning } = allowance;
  const hasDomains = verifiedDomains.length > 0;
  const columns: Column<Asset>[] = [
    {
      header: t('attackSurface.fields.domain'),
      cell: ({ id, domain, isSample }) => (
        <span className="inline">
          <button type="button" className="link-button" onClick={() => onOpen(id)}>
            {domain}
          </button>
          {isSample && <Badge tone="info">{t('common.sample')}</Badge>}
        </span>
      ),
    },
    {
      header: t('attackSurface.fields.grade'),
      layout: 'fit',
      cell: ({ grade }) => (grade ? <GradeLetter grade={grade} /> : '–'),
    },
    {
      header: t('attackSurface.fields.hosts'),
      layout: 'fit',
      cell: ({ grade, hostCount }) => (grade ? number(hostCount) : '–'),
    },
    { header: t('attackSurface.fields.lastScan'), cell: (asset) => <LastScan asset={asset} /> },
    { header: t('attackSurface.fields.scanAt'), layout: 'fit', cell: ({ scanAt }) => scanAt },
    { header: t('attackSurface.fields.state'), layout: 'fit', cell: (asset) => <StateBadge asset={asset} /> },
    {
      header: t('attackSurface.fields.expiresAt'),
      layout: 'fit',
      cell: ({ expiresAt }) => (expiresAt ? date(expiresAt) : '–'),
    },
    { header: t('common.actions'), layout: 'actions', cell: (asset) => <AssetActions {...{ asset, onChange }} /> },
  ];
  const add = can('assets.manage') && hasDomains && (
    <Button
      variant="primary"
      icon={Plus}
      disabled={!isRunning || used >= (limit ?? Infinity)}
      onClick={() => setAdding(true)}
    >
      {t('attackSurface.actions.add')}
    </Button>
  );
  return (
    <Section
      title={t('attackSurface.assets')}
      text={limit === null ? undefined : t('attackSurface.used', { used, limit })}
      action={add || (items.length > 0 && !hasDomains && <ToVerification />)}
    >
      {items.length > 0 ? (
        <DataTable label={t('attackSurface.assets')} columns={columns} rows={items} />
      ) : (
        <EmptyState
          icon={Globe}
          title={t('attackSurface.empty')}
          text={t(hasDomains ? 'attackSurface.emptyText' : 'attackSurface.verifyFirst')}
          action={!hasDomains && <ToVerification />}
        />
      )}
      {isAdding && (
        <AddAssetDialog
          domains={verifiedDomains}
          suggested={verifiedDomains.find((name) => !items.some(({ domain }) => domain === name))}
          onDone={onChange}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}

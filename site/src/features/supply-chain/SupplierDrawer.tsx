import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { getSupplier, removeSupplier } from '#shared/contract/suppliers.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { ConfirmDialog, Dialog } from '#site/ui/Dialog.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts, Part } from '#site/ui/Section.tsx';
import { Gaps, RiskBadge, WHILE_PENDING } from './parts.tsx';
import { SupplierDialog } from './SupplierDialog.tsx';
import { Timeline } from './Timeline.tsx';

type Detail = OutputOf<typeof getSupplier>;

interface DrawerProps {
  id: number;
  onChange(): void;
  onCompany(code: string): void;
  onClose(): void;
}

function Reasons({ supplier: { factors, risk, isPending, domains, reach } }: { supplier: Detail }): ReactNode {
  const { t, date } = usePage();
  return (
    <Part title={t('supplyChain.why')}>
      {factors.length === 0 && <p className="muted">{t(`supplyChain.noFactors.${isPending ? 'pending' : risk}`)}</p>}
      {factors.map(({ code, level, count, date: latest }) => (
        <div key={code} className="supply-factor">
          <Badge tone={level}>{t(`supplyChain.risk.${level}`)}</Badge>
          <span>
            {t(`supplyChain.factors.${code}`, { count })} <span className="muted">· {date(latest)}</span>
          </span>
        </div>
      ))}
      {factors.length > 1 && <p className="hint">{t('supplyChain.worstCounts')}</p>}
      {domains.length === 0 && <Notice isWarning>{t('supplyChain.noDomain')}</Notice>}
      <Gaps reach={reach} isBrief />
    </Part>
  );
}

function Profile({ supplier, onCompany }: { supplier: Detail } & Pick<DrawerProps, 'onCompany'>): ReactNode {
  const { t, country } = usePage();
  const { domains, aliases, criticality, dataShared, contact, companyCode } = supplier;
  const label = (field: string): string => t(`supplyChain.fields.${field}`);
  return (
    <Facts
      facts={[
        [
          label('domains'),
          domains.length > 0 && (
            <span className="inline">
              {domains.map((domain) => (
                <Indicator key={domain} value={domain} isAddress />
              ))}
            </span>
          ),
        ],
        [label('aliases'), aliases.join('; ')],
        [label('country'), country(supplier.country)],
        [label('criticality'), t(`findings.severity.${criticality}`)],
        [label('dataShared'), dataShared],
        [label('contact'), contact],
        [
          t('supplyChain.tabs.directory'),
          companyCode && (
            <button type="button" className="link-button supply-link" onClick={() => onCompany(companyCode)}>
              {t('supplyChain.directory.open')}
            </button>
          ),
        ],
      ]}
    />
  );
}

export function SupplierDrawer({ id, onChange, onCompany, onClose }: DrawerProps): ReactNode {
  const { t, can } = usePage();
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const [isPending, setPending] = useState(false);
  const resource = useResource(getSupplier, { id }, isPending ? WHILE_PENDING : undefined);
  const { data } = resource;
  if (isPending !== (data?.isPending ?? false)) setPending(!isPending);
  const back = (): void => setDialog(undefined);

  function reload(): void {
    resource.reload();
    onChange();
  }

  if (data && dialog === 'edit') return <SupplierDialog initial={data} onSaved={reload} onClose={back} />;
  if (data && dialog === 'remove')
    return (
      <ConfirmDialog
        title={t('common.removeTitle', { name: data.name })}
        label={t('common.remove')}
        onConfirm={() => call(removeSupplier, { id }).then(onChange).then(onClose)}
        onClose={back}
      >
        {t('supplyChain.removeText')}
      </ConfirmDialog>
    );
  return (
    <Dialog variant="drawer" title={data?.name ?? t('supplyChain.fields.supplier')} onClose={onClose}>
      <Loaded resource={resource}>
        {(supplier) => (
          <>
            <div className="row row-between">
              <div className="row">
                <span className="muted">{t('supplyChain.fields.risk')}</span>
                <RiskBadge supplier={supplier} />
                {supplier.isSample && <Badge tone="info">{t('common.sample')}</Badge>}
              </div>
              {can('suppliers.manage') && (
                <div className="row">
                  <Button icon={Pencil} onClick={() => setDialog('edit')}>
                    {t('common.edit')}
                  </Button>
                  <Button icon={Trash2} onClick={() => setDialog('remove')}>
                    {t('common.remove')}
                  </Button>
                </div>
              )}
            </div>
            <Profile {...{ supplier, onCompany }} />
            <Reasons supplier={supplier} />
            <Timeline supplierId={id} entries={supplier.timeline} onReviewed={reload} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

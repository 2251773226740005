import { FileUp, Plus, SearchX, Truck } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { severities } from '#shared/catalog/findings.ts';
import { riskFilters } from '#shared/catalog/supply-chain.ts';
import type { OutputOf } from '#shared/client/client.ts';
import { exportSuppliers, listSuppliers, type Supplier } from '#shared/contract/suppliers.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { oneOf } from '#site/lib/use-url-state.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { ExportMenu } from '#site/ui/ExportMenu.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { ImportDialog } from './ImportDialog.tsx';
import { criticalityOptions, Gaps, RiskBadge, type UrlProps, WHILE_PENDING } from './parts.tsx';
import { SupplierDialog } from './SupplierDialog.tsx';
import { SupplierDrawer } from './SupplierDrawer.tsx';
import { useSettled } from './use-settled.ts';

function useColumns(onOpen: (id: number) => void): Column<Supplier>[] {
  const { t, country } = usePage();
  return [
    {
      header: t('supplyChain.fields.supplier'),
      cell: ({ id, name, domains, isSample, country: code }) => (
        <>
          <span className="inline">
            <button type="button" className="link-button" onClick={() => onOpen(id)}>
              {name}
            </button>
            {isSample && <Badge tone="info">{t('common.sample')}</Badge>}
          </span>
          <p className="hint">
            {[
              ...domains
                .filter((domain) => domain !== name)
                .slice(0, 2)
                .map(defang),
              code && country(code),
            ]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </>
      ),
    },
    { header: t('supplyChain.fields.risk'), layout: 'fit', cell: (supplier) => <RiskBadge supplier={supplier} /> },
    {
      header: t('supplyChain.fields.reasons'),
      cell: ({ factors: [first, ...others] }) =>
        first && (
          <span className="inline">
            {t(`supplyChain.factors.${first.code}`, { count: first.count })}
            {others.length > 0 && (
              <span className="muted">{t('supplyChain.moreReasons', { count: others.length })}</span>
            )}
          </span>
        ),
    },
    {
      header: t('supplyChain.fields.criticality'),
      layout: 'fit',
      cell: ({ criticality }) => t(`findings.severity.${criticality}`),
    },
  ];
}

function Summary({ summary }: Pick<OutputOf<typeof listSuppliers>, 'summary'>): ReactNode {
  const { t, number } = usePage();
  return (
    <dl className="supply-figures">
      {Object.entries(summary).map(([name, value]) => (
        <div key={name} className="card">
          <dt>{t(`supplyChain.summary.${name}`)}</dt>
          <dd>{number(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Register({ url, setUrl, onCompany }: UrlProps & { onCompany(code: string): void }): ReactNode {
  const { t, can } = usePage();
  const [dialog, setDialog] = useState<'add' | 'import'>();
  const filter = {
    query: useSettled(url.query?.slice(0, 200) ?? '') || undefined,
    risk: oneOf(riskFilters, url.risk),
    criticality: oneOf(severities, url.criticality),
  };
  // The last answer stays while the next loads, so that the fields do not move under the reader's hands.
  const last = useRef<OutputOf<typeof listSuppliers>>(undefined);
  const [isPending, setPending] = useState(false);
  const list = usePagedResource(listSuppliers, filter, isPending ? WHILE_PENDING : undefined);
  last.current = list.data ?? last.current;
  const page = last.current;
  if (page && isPending !== page.items.some((supplier) => supplier.isPending)) setPending(!isPending);
  const open = (id?: number): void => setUrl({ supplier: id?.toString() });
  const columns = useColumns(open);
  const all = { value: '', label: t('common.all') };
  const isEmpty = page?.summary.suppliers === 0;

  return (
    <>
      {page && !isEmpty && <Summary summary={page.summary} />}
      {page && !isEmpty && <Gaps reach={page.reach} />}
      <Form className={page && !isEmpty ? 'field-row' : 'row row-end'} onSubmit={() => {}}>
        {page && !isEmpty && (
          <>
            <TextField
              type="search"
              label={t('supplyChain.filter')}
              value={url.query ?? ''}
              onChange={(query) => setUrl({ query })}
            />
            <SelectField
              label={t('supplyChain.fields.risk')}
              value={filter.risk ?? ''}
              options={[all, ...riskFilters.map((value) => ({ value, label: t(`supplyChain.risk.${value}`) }))]}
              onChange={(risk) => setUrl({ risk })}
            />
            <SelectField
              label={t('supplyChain.fields.criticality')}
              value={filter.criticality ?? ''}
              options={[all, ...criticalityOptions(t)]}
              onChange={(criticality) => setUrl({ criticality })}
            />
          </>
        )}
        {can('export') && !isEmpty && <ExportMenu fileAs={(format) => call(exportSuppliers, { ...filter, format })} />}
        {can('suppliers.manage') && (
          <>
            <Button icon={FileUp} onClick={() => setDialog('import')}>
              {t('supplyChain.import.title')}
            </Button>
            <Button variant="primary" icon={Plus} onClick={() => setDialog('add')}>
              {t('supplyChain.add')}
            </Button>
          </>
        )}
      </Form>
      <PagedTable
        {...{ list, columns }}
        label={t('supplyChain.tabs.suppliers')}
        empty={
          isEmpty ? (
            <EmptyState
              icon={Truck}
              title={t('supplyChain.empty')}
              text={t(can('suppliers.manage') ? 'supplyChain.emptyText' : 'supplyChain.emptyForViewer')}
            />
          ) : (
            <EmptyState icon={SearchX} title={t('supplyChain.noMatch')} text={t('supplyChain.noMatchText')} />
          )
        }
      />
      {dialog === 'add' && <SupplierDialog onSaved={list.reload} onClose={() => setDialog(undefined)} />}
      {dialog === 'import' && <ImportDialog onSaved={list.reload} onClose={() => setDialog(undefined)} />}
      {url.supplier && (
        <SupplierDrawer id={Number(url.supplier)} onChange={list.reload} onCompany={onCompany} onClose={() => open()} />
      )}
    </>
  );
}

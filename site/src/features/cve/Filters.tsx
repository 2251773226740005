import type { ReactNode } from 'react';
import { severities } from '#shared/catalog/findings.ts';
import { type CveFilter, cveOrders, exportCves } from '#shared/contract/cve.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { oneOf } from '#site/lib/use-url-state.ts';
import { DateRange, usableRange } from '#site/ui/DateRange.tsx';
import { ExportMenu } from '#site/ui/ExportMenu.tsx';
import { SelectField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';

type UrlState = Record<string, string | undefined>;

const EXPLOITATION = ['kev', 'ransomware'] as const;
const EPSS_PERCENTS = ['1', '10', '50', '90'] as const;

export function filterIn(url: UrlState): CveFilter {
  const { query, vendor, product, version } = url;
  const percent = oneOf(EPSS_PERCENTS, url.epss);
  return {
    ...{ query, vendor, product, version },
    ...usableRange(url),
    severity: oneOf(severities, url.severity),
    kev: url.exploitation === 'kev' || undefined,
    ransomware: url.exploitation === 'ransomware' || undefined,
    minEpss: percent && Number(percent) / 100,
    order: oneOf(cveOrders, url.order),
  };
}

export function Filters({ url, onChange }: { url: UrlState; onChange(changes: UrlState): void }): ReactNode {
  const { t, can } = usePage();
  const select = (name: string, values: readonly string[], labelOf: (value: string) => string): ReactNode => (
    <SelectField
      label={t(`cve.fields.${name}`)}
      value={oneOf(values, url[name]) ?? values[0] ?? ''}
      options={values.map((value) => ({ value, label: value ? labelOf(value) : t('common.all') }))}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
  return (
    <Form className="field-row cve-filters" onSubmit={() => onChange({})}>
      {select('severity', ['', ...severities], (value) => t(`findings.severity.${value}`))}
      {select('exploitation', ['', ...EXPLOITATION], (value) => t(`cve.exploitation.${value}`))}
      {select('epss', ['', ...EPSS_PERCENTS], (value) => `≥ ${value}%`)}
      <DateRange range={url} onChange={onChange} />
      {select('order', cveOrders, (value) => t(`cve.orders.${value}`))}
      {can('export') && <ExportMenu fileAs={(format) => call(exportCves, { ...filterIn(url), format })} />}
    </Form>
  );
}

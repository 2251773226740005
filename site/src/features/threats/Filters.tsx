import type { ReactNode } from 'react';
import { type ThreatFeed, threatStatuses, threatTypes } from '#shared/catalog/threats.ts';
import { exportThreats, listThreatNames, type ThreatFilter } from '#shared/contract/threats.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { DateRange } from '#site/ui/DateRange.tsx';
import { ExportMenu } from '#site/ui/ExportMenu.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import './threats.css';

interface FiltersProps {
  feed: ThreatFeed;
  filter: ThreatFilter;
  /** As it was typed, usable or not. */
  range: { from?: string; to?: string };
  onChange(changes: Record<string, string>): void;
}

export function Filters({ feed, filter, range, onChange }: FiltersProps): ReactNode {
  const { t, can } = usePage();
  const nameField = feed === 'phishing' ? 'brand' : 'family';
  const held = useResource(listThreatNames, { feed }).data?.names ?? [];
  const names = [...new Set([...held, filter[nameField] ?? ''])].filter(Boolean);

  const select = (
    field: keyof ThreatFilter,
    values: readonly string[],
    labelOf = (value: string) => value,
  ): ReactNode => (
    <SelectField
      label={t(`threats.fields.${field}`)}
      value={filter[field] ?? ''}
      options={[{ value: '', label: t('common.all') }, ...values.map((value) => ({ value, label: labelOf(value) }))]}
      onChange={(value) => onChange({ [field]: value })}
    />
  );
  return (
    <Form className="field-row threat-filters" onSubmit={() => {}}>
      {select(nameField, names)}
      {select('type', feed === 'phishing' ? ['url', 'domain', 'ip'] : threatTypes, (type) =>
        t(`threats.types.${type}`),
      )}
      {select('status', threatStatuses, (status) => t(`threats.statuses.${status}`))}
      {feed === 'malware' && (
        <TextField label={t('threats.fields.tag')} value={filter.tag ?? ''} onChange={(tag) => onChange({ tag })} />
      )}
      <DateRange range={range} onChange={onChange} />
      {can('export') && <ExportMenu fileAs={(format) => call(exportThreats, { ...filter, feed, format })} />}
    </Form>
  );
}

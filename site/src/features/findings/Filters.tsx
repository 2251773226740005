import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { findingKinds, findingStatuses, severities } from '#shared/catalog/findings.ts';
import { day } from '#shared/contract/fields.ts';
import { exportFindings, type FindingFilter, findingOrders } from '#shared/contract/findings.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { oneOf } from '#site/lib/use-url-state.ts';
import { Button } from '#site/ui/Button.tsx';
import { DateRange, usableRange } from '#site/ui/DateRange.tsx';
import { ExportMenu } from '#site/ui/ExportMenu.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import type { Assignee } from './FindingDetail.tsx';

const choices = {
  status: ['open', ...findingStatuses],
  severity: severities,
  kind: [...findingKinds, 'kev'],
  timing: ['overdue', 'recent', 'historical'],
} as const;

const rangeIn = (from?: string, to?: string): { from?: string; to?: string } =>
  usableRange({ from: day.safeParse(from).data, to: day.safeParse(to).data });

export function filterIn(url: Record<string, string | undefined>): FindingFilter {
  const closed = rangeIn(url.closedFrom, url.closedTo);
  return {
    ...rangeIn(url.from, url.to),
    closedFrom: closed.from,
    closedTo: closed.to,
    status: oneOf(choices.status, url.status ?? 'open'),
    severity: oneOf(choices.severity, url.severity),
    kind: oneOf(choices.kind, url.kind),
    timing: oneOf(choices.timing, url.timing),
    assignee: /^[1-9]\d{0,14}$/.test(url.assignee ?? '')
      ? Number(url.assignee)
      : oneOf(['me', 'nobody'] as const, url.assignee),
    query: url.query?.slice(0, 200),
  };
}

interface FiltersProps {
  filter: FindingFilter;
  /** The days on which they were found, as they are typed. */
  found: { from?: string; to?: string };
  order: string;
  assignees: Assignee[];
  onChange(changes: Record<string, string>): void;
}

export function Filters({ filter, found, order, assignees, onChange }: FiltersProps): ReactNode {
  const { t, can, date } = usePage();
  const { closedFrom, closedTo } = filter;
  const [hadDays] = useState(Boolean(found.from || found.to));
  const field = (name: keyof FindingFilter, options: { value: string; label: string }[]): ReactNode => (
    <SelectField
      label={t(`findings.fields.${name}`)}
      value={String(filter[name] ?? 'all')}
      options={[{ value: 'all', label: t('common.all') }, ...options]}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
  const choice = (name: keyof typeof choices): ReactNode =>
    field(
      name,
      choices[name].map((value) => ({ value, label: t(`findings.${name}.${value}`) })),
    );
  return (
    <Form className="field-row finding-filters" onSubmit={() => {}}>
      <TextField
        label={t('findings.find')}
        type="search"
        value={filter.query ?? ''}
        onChange={(query) => onChange({ query })}
      />
      {choice('status')}
      {choice('severity')}
      {choice('kind')}
      {field('assignee', [
        { value: 'me', label: t('findings.me') },
        { value: 'nobody', label: t('findings.nobody') },
        ...assignees.map(({ id, name }) => ({ value: String(id), label: name })),
      ])}
      {choice('timing')}
      <SelectField
        label={t('findings.order')}
        value={order}
        options={findingOrders.map((value) => ({ value, label: t(`findings.orders.${value}`) }))}
        onChange={(chosen) => onChange({ order: chosen })}
      />
      {can('export') && <ExportMenu fileAs={(format) => call(exportFindings, { ...filter, format })} />}
      <details className="finding-days" open={hadDays}>
        <summary>{t('findings.days.found')}</summary>
        <div className="field-row">
          <DateRange range={found} onChange={onChange} />
        </div>
      </details>
      {closedFrom && closedTo && (
        <div>
          <Button icon={X} title={t('findings.days.clear')} onClick={() => onChange({ closedFrom: '', closedTo: '' })}>
            {t('findings.days.closed', { from: date(closedFrom), to: date(closedTo) })}
          </Button>
        </div>
      )}
    </Form>
  );
}

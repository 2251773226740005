import { ChevronDown, Siren } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { findingStatuses } from '#shared/catalog/findings.ts';
import type { Triage } from '#shared/contract/findings.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import type { Selection } from '#site/lib/use-selection.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { Menu } from '#site/ui/Menu.tsx';
import type { Assignee } from './FindingDetail.tsx';

interface BulkBarProps {
  selection: Selection;
  onPage: number[];
  assignees: Assignee[];
  onChange(change: Triage): Promise<void>;
  /** As an incident. */
  onConfirm(): void;
}

export function BulkBar({ selection, onPage, assignees, onChange, onConfirm }: BulkBarProps): ReactNode {
  const { t, can } = usePage();
  const form = useForm({ dueOn: '' });
  const [isDating, setDating] = useState(false);
  const count = selection.ids.length;
  const item = (label: string, change: Triage): { label: string; onSelect(): void } => ({
    label,
    onSelect: () => form.run(() => onChange(change)),
  });
  if (count === 0) return null;
  return (
    <section className="card row bulk-bar" aria-label={t('findings.bulk')}>
      <strong>{t('findings.selected', { count })}</strong>
      {count < onPage.length && (
        <Button variant="quiet" onClick={() => selection.set(onPage)}>
          {t('findings.selectPage')}
        </Button>
      )}
      {can('findings.update') && (
        <>
          <Menu
            trigger={<Button icon={ChevronDown}>{t('findings.setStatus')}</Button>}
            items={findingStatuses.map((status) => item(t(`findings.status.${status}`), { status }))}
          />
          <Menu
            trigger={<Button icon={ChevronDown}>{t('findings.assign')}</Button>}
            items={[
              ...assignees.map(({ id, name }) => item(name, { assigneeId: id })),
              item(t('findings.nobody'), { assigneeId: null }),
            ]}
          />
          <Button onClick={() => setDating(true)}>{t('findings.setDue')}</Button>
        </>
      )}
      {can('incidents.manage') && (
        <Button icon={Siren} onClick={onConfirm}>
          {t('incidents.confirm.title')}
        </Button>
      )}
      <Button variant="quiet" onClick={() => selection.set([])}>
        {t('common.cancel')}
      </Button>
      {isDating && (
        <FormDialog
          title={t('findings.setDue')}
          label={t('common.save')}
          form={form}
          isValid={() => true}
          onSubmit={() => onChange({ dueOn: form.values.dueOn || null })}
          onClose={() => setDating(false)}
        >
          <TextField
            label={t('findings.fields.dueOn')}
            hint={t('findings.dueHint')}
            type="date"
            {...form.field('dueOn')}
          />
        </FormDialog>
      )}
    </section>
  );
}

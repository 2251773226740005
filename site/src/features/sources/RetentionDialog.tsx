import type { ReactNode } from 'react';
import {
  collectedKinds,
  historyKinds,
  type RetainedKind,
  type Retention,
  retainedKinds,
} from '#shared/catalog/retention.ts';
import { getRetention, updateRetention } from '#shared/contract/sources.ts';
import { amountIn } from '#site/lib/amounts.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Dialog, DialogActions } from '#site/ui/Dialog.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Part } from '#site/ui/Section.tsx';

function forEachKind<Value>(make: (kind: RetainedKind) => Value): Record<RetainedKind, Value> {
  return Object.fromEntries(retainedKinds.map((kind) => [kind, make(kind)])) as Record<RetainedKind, Value>;
}

function RetentionForm({ retention, onClose }: { retention: Retention; onClose(): void }): ReactNode {
  const { t } = usePage();
  const form = useForm(forEachKind((kind) => String(retention[kind] ?? '')));
  const input = forEachKind((kind) => amountIn(form.values[kind]));

  async function save(): Promise<void> {
    await call(updateRetention, input);
    showSuccess(t('common.saved'));
    onClose();
  }

  const fieldsOf = (kinds: RetainedKind[]): ReactNode => (
    <div className="columns columns-narrow">
      {kinds.map((kind) => (
        <TextField
          key={kind}
          label={t(`sources.retention.kinds.${kind}`)}
          placeholder={t('sources.retention.forEver')}
          inputMode="numeric"
          {...form.field(kind)}
        />
      ))}
    </div>
  );

  return (
    <Form onSubmit={() => form.check(updateRetention.input, input) && form.run(save)}>
      <Part title={t('sources.retention.collected')}>
        <p className="muted">{t('sources.retention.text')}</p>
        {fieldsOf(collectedKinds)}
      </Part>
      <Part title={t('sources.retention.history')}>
        <p className="muted">{t('sources.retention.historyText')}</p>
        {fieldsOf(historyKinds)}
      </Part>
      <DialogActions label={t('common.save')} onCancel={onClose} isPending={form.isPending} />
    </Form>
  );
}

export function RetentionDialog({ onClose }: { onClose(): void }): ReactNode {
  const { t } = usePage();
  const resource = useResource(getRetention, {});
  return (
    <Dialog title={t('sources.retention.title')} onClose={onClose}>
      <Loaded resource={resource}>{(retention) => <RetentionForm retention={retention} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}

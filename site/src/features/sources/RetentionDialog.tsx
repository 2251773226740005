import type { ReactNode } from 'react';
import { type RetainedKind, type Retention, retainedKinds } from '#shared/catalog/retention.ts';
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

function forEachKind<Value>(valueOf: (kind: RetainedKind) => Value): Record<RetainedKind, Value> {
  return Object.fromEntries(retainedKinds.map((kind) => [kind, valueOf(kind)])) as Record<RetainedKind, Value>;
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

  return (
    <Form onSubmit={() => form.check(updateRetention.input, input) && form.run(save)}>
      <div className="columns columns-narrow">
        {retainedKinds.map((kind) => (
          <TextField
            key={kind}
            label={t(`sources.retention.kinds.${kind}`)}
            placeholder={t('sources.retention.forEver')}
            inputMode="numeric"
            {...form.field(kind)}
          />
        ))}
      </div>
      <DialogActions label={t('common.save')} onCancel={onClose} isPending={form.isPending} />
    </Form>
  );
}

export function RetentionDialog({ onClose }: { onClose(): void }): ReactNode {
  const { t } = usePage();
  const resource = useResource(getRetention, {});
  return (
    <Dialog title={t('sources.retention.title')} onClose={onClose}>
      <p>{t('sources.retention.text')}</p>
      <Loaded resource={resource}>{(retention) => <RetentionForm retention={retention} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}

import { SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ErasurePlace, erasurePlaces } from '#shared/catalog/upkeep.ts';
import type { OutputOf } from '#shared/client/client.ts';
import { erasePerson, previewErasure } from '#shared/contract/erasure.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { Button, SubmitButton } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { TypedConfirmDialog } from '#site/ui/FormDialog.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';

type Preview = OutputOf<typeof previewErasure> & { email: string };

function Found({ preview, onErased }: { preview: Preview; onErased(): void }): ReactNode {
  const { t, time, number } = usePage();
  const [isConfirming, setConfirming] = useState(false);
  const { email, counts, hasAccount, erasedAt } = preview;
  const rows = erasurePlaces.filter((place) => counts[place] > 0).map((id) => ({ id }));
  const columns: Column<{ id: ErasurePlace }>[] = [
    { header: t('erasure.place'), cell: ({ id }) => t(`erasure.places.${id}`) },
    { header: t('erasure.count'), layout: 'fit', cell: ({ id }) => number(counts[id]) },
    { header: t('erasure.effect'), cell: ({ id }) => t(`erasure.effects.${id}`) },
  ];

  async function erase(): Promise<void> {
    await call(erasePerson, { email });
    showSuccess(t('erasure.done'));
    onErased();
  }

  return (
    <div className="stack" aria-live="polite">
      {erasedAt && <Notice>{t('erasure.already', { time: time(erasedAt) })}</Notice>}
      {hasAccount && <Notice isWarning>{t('errors.erasure_has_account')}</Notice>}
      {rows.length > 0 ? (
        <DataTable label={t('erasure.title')} columns={columns} rows={rows} />
      ) : (
        <EmptyState
          icon={SearchX}
          title={t('erasure.nothing')}
          text={erasedAt || hasAccount ? undefined : t('erasure.nothingText')}
        />
      )}
      <p className="hint">{t('erasure.limits')}</p>
      {!hasAccount && (rows.length > 0 || !erasedAt) && (
        <div className="row">
          <Button variant="danger" onClick={() => setConfirming(true)}>
            {t('erasure.erase')}
          </Button>
        </div>
      )}
      {isConfirming && (
        <TypedConfirmDialog
          title={t('erasure.confirmTitle')}
          label={t('erasure.erase')}
          phrase={email}
          onSubmit={erase}
          onClose={() => setConfirming(false)}
        >
          {t('erasure.confirmText')}
        </TypedConfirmDialog>
      )}
    </div>
  );
}

/** The address stays out of the URL, and out of the browser's memory of forms. */
export function Erasure(): ReactNode {
  const { t } = usePage();
  const { values, field, check, run, isPending } = useForm({ email: '' });
  const [preview, setPreview] = useState<Preview>();
  const email = values.email.trim();
  const look = (): Promise<void> => run(async () => setPreview({ ...(await call(previewErasure, { email })), email }));
  return (
    <div className="card stack">
      <Form onSubmit={() => check(previewErasure.input, { email }) && look()}>
        <TextField
          label={t('erasure.email')}
          type="email"
          autoComplete="off"
          autoFocus={location.hash === '#erasure'}
          {...field('email')}
        />
        <SubmitButton isPending={isPending}>{t('erasure.preview')}</SubmitButton>
      </Form>
      {preview?.email === email && <Found preview={preview} onErased={look} />}
    </div>
  );
}

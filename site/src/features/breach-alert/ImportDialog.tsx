import type { ReactNode } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { getTargetEmailTemplate, importTargetEmails, type TargetEmailKind } from '#shared/contract/breach-alert.ts';
import { checkFile, type Problems } from '#shared/contract/check-input.ts';
import type { Upload } from '#shared/contract/endpoint.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { saveFile } from '#site/lib/save-file.ts';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { usePreview } from '#site/lib/use-preview.ts';
import { AllowanceNotice } from '#site/ui/Allowance.tsx';
import { Authorisation } from '#site/ui/Authorisation.tsx';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { FileField } from '#site/ui/FileField.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { RowErrors } from '#site/ui/RowErrors.tsx';
import { Part } from '#site/ui/Section.tsx';
import { Checkbox } from '#site/ui/Toggle.tsx';
import { KindField } from './TargetDialog.tsx';

const MOST_SHOWN = 20;

type Preview = OutputOf<typeof importTargetEmails>;

function People({
  title,
  people,
}: {
  title: string;
  people: { name: string; email: string; needsConfirmation?: boolean }[];
}): ReactNode {
  const { t } = usePage();
  if (people.length === 0) return null;
  return (
    <Part title={title}>
      <ul aria-label={title}>
        {people.slice(0, MOST_SHOWN).map(({ name, email, needsConfirmation }) => (
          <li key={email}>
            <span className="inline">
              {email}
              <span className="hint">{name}</span>
              {needsConfirmation && <Badge tone="medium">{t('breachAlert.import.needsConfirmation')}</Badge>}
            </span>
          </li>
        ))}
        {people.length > MOST_SHOWN && (
          <li className="muted">{t('common.andMore', { count: people.length - MOST_SHOWN })}</li>
        )}
      </ul>
    </Part>
  );
}

function Outcome({ preview: { errors, additions, changes, removals, allowance } }: { preview: Preview }): ReactNode {
  const { t } = usePage();
  const isOver = allowance.limit !== null && allowance.used > allowance.limit;
  return (
    <>
      {isOver && <AllowanceNotice allowance={allowance} of="targetEmails" />}
      <RowErrors errors={errors} />
      <People title={t('breachAlert.import.additions', { count: additions.length })} people={additions} />
      <People title={t('breachAlert.import.changes', { count: changes.length })} people={changes} />
      <People title={t('breachAlert.import.removals', { count: removals.length })} people={removals} />
      {additions.length + changes.length + removals.length === 0 && (
        <p className="muted">{t('breachAlert.import.nothing')}</p>
      )}
    </>
  );
}

export function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const { t } = usePage();
  const form = useForm({
    file: undefined as File | undefined,
    kind: 'employee' as TargetEmailKind,
    replace: false,
    consent: false,
  });
  const preview = usePreview<Preview>();
  const { values } = form;
  const problemsOf = (file: File | undefined): Problems => checkFile(importTargetEmails.upload as Upload, file);

  function choose(changes: Partial<typeof values>): void {
    const { file, kind, replace } = { ...values, ...changes };
    form.set(changes);
    preview.clear();
    if (!file || !form.check(importTargetEmails.input, {}, problemsOf(file))) return;
    form.run(() => preview.load(call(importTargetEmails, { dryRun: true, kind, replace }, { file })));
  }

  async function apply(): Promise<void> {
    const { file, ...input } = values;
    const { additions, removals } = await call(importTargetEmails, input, { file });
    showSuccess(t('breachAlert.import.done', { added: additions.length, removed: removals.length }));
  }

  const unagreed: Problems = values.consent ? {} : { consent: [{ key: 'validation.consent' }] };
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('breachAlert.import.title')}
      label={t('breachAlert.import.apply')}
      isValid={() => form.check(importTargetEmails.input, {}, { ...problemsOf(values.file), ...unagreed })}
      onSubmit={apply}
    >
      <div className="row row-between">
        <p className="muted">{t('breachAlert.import.hint')}</p>
        <Button variant="quiet" onClick={() => form.run(() => call(getTargetEmailTemplate, {}).then(saveFile))}>
          {t('team.template')}
        </Button>
      </div>
      <FileField
        label={t('sources.file')}
        value={values.file}
        onChange={(file) => choose({ file })}
        error={form.errors.file}
      />
      <KindField value={values.kind} onChange={(kind) => choose({ kind })} />
      <Checkbox
        checked={values.replace}
        onChange={(replace) => choose({ replace })}
        hint={t(`breachAlert.import.replaceHints.${values.kind}`)}
      >
        {t('breachAlert.import.replace')}
      </Checkbox>
      {preview.data && <Outcome preview={preview.data} />}
      <Authorisation mayRemember {...form.field('consent')} />
    </FormDialog>
  );
}

import { type ReactNode, useState } from 'react';
import type { AssignableRole } from '#shared/catalog/permissions.ts';
import type { OutputOf } from '#shared/client/client.ts';
import { checkFile } from '#shared/contract/check-input.ts';
import type { Upload } from '#shared/contract/endpoint.ts';
import { getMemberTemplate, type Invitee, inviteMembers, previewMemberImport } from '#shared/contract/team.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { linesOf } from '#site/lib/lines.ts';
import { saveFile } from '#site/lib/save-file.ts';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { useForm } from '#site/lib/use-form.ts';
import { usePreview } from '#site/lib/use-preview.ts';
import { Button } from '#site/ui/Button.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { TextArea } from '#site/ui/Field.tsx';
import { FileField } from '#site/ui/FileField.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { RowErrors } from '#site/ui/RowErrors.tsx';
import { RoleField } from './RoleField.tsx';

interface DialogProps {
  onClose(): void;
}

function useInvite(): (users: Invitee[]) => Promise<void> {
  const { t } = usePage();
  return async (users) => showSuccess(t('team.invited', { count: (await call(inviteMembers, { users })).invited }));
}

export function InviteDialog({ onClose }: DialogProps): ReactNode {
  const { t } = usePage();
  const invite = useInvite();
  const form = useForm({ users: '', role: 'viewer' as AssignableRole });
  const users = linesOf(form.values.users, /[\s,;]/).map((email) => ({ email, name: '', role: form.values.role }));
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('team.invite')}
      label={t('team.send')}
      isValid={() => form.check(inviteMembers.input, { users })}
      onSubmit={() => invite(users)}
    >
      <TextArea label={t('team.emails')} hint={t('team.emailsHint')} {...form.field('users')} />
      <RoleField {...form.field('role')} />
    </FormDialog>
  );
}

export function ImportDialog({ onClose }: DialogProps): ReactNode {
  const { t } = usePage();
  const invite = useInvite();
  const form = useAction();
  const [file, setFile] = useState<File>();
  const preview = usePreview<OutputOf<typeof previewMemberImport>>();
  const { rows = [], errors = [] } = preview.data ?? {};
  const isUsable = (chosen: File | undefined): boolean =>
    form.check(previewMemberImport.input, {}, checkFile(previewMemberImport.upload as Upload, chosen));

  function choose(chosen: File | undefined): void {
    setFile(chosen);
    preview.clear();
    if (isUsable(chosen)) form.run(() => preview.load(call(previewMemberImport, {}, { file: chosen })));
  }

  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('team.import')}
      label={t('team.sendCount', { count: rows.length })}
      isValid={() => isUsable(file)}
      onSubmit={() => invite(rows)}
    >
      <div className="row row-between">
        <p className="muted">{t('team.importHint')}</p>
        <Button variant="quiet" onClick={() => form.run(() => call(getMemberTemplate, {}).then(saveFile))}>
          {t('team.template')}
        </Button>
      </div>
      <FileField
        label={t('sources.file')}
        value={file}
        onChange={choose}
        error={form.errors.file ?? form.errors.users}
      />
      <RowErrors errors={errors} />
      {rows.length > 0 && (
        <DataTable
          label={t('team.preview')}
          rows={rows.map((row) => ({ ...row, id: row.row }))}
          columns={[
            { header: t('auth.name'), cell: (row) => row.name },
            { header: t('auth.email'), cell: (row) => row.email },
            { header: t('team.role'), layout: 'fit', cell: (row) => t(`team.roles.${row.role}`) },
          ]}
        />
      )}
    </FormDialog>
  );
}

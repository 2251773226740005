import type { ReactNode } from 'react';
import { getBlocklist, updateBlocklist } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Dialog, DialogActions } from '#site/ui/Dialog.tsx';
import { TextArea } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';

function BlocklistForm({ list, onClose }: { list: string; onClose(): void }): ReactNode {
  const { t } = usePage();
  const form = useForm({ list });

  async function save(): Promise<void> {
    await call(updateBlocklist, form.values);
    showSuccess(t('common.saved'));
    onClose();
  }

  return (
    <Form onSubmit={() => form.check(updateBlocklist.input, form.values) && form.run(save)}>
      <div className="entry-list">
        <TextArea
          label={t('sources.blocked')}
          hint={t('sources.blockedHint')}
          placeholder={'example.com\nhttps://example.org/private/'}
          {...form.field('list')}
        />
      </div>
      <DialogActions label={t('common.save')} onCancel={onClose} isPending={form.isPending} />
    </Form>
  );
}

export function BlocklistDialog({ onClose }: { onClose(): void }): ReactNode {
  const { t } = usePage();
  const resource = useResource(getBlocklist, {});
  return (
    <Dialog title={t('sources.blocklist')} onClose={onClose}>
      <p>{t('sources.blocklistText')}</p>
      <Loaded resource={resource}>{({ list }) => <BlocklistForm list={list} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}

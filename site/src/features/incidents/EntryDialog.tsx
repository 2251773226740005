import { type ReactNode, useState } from 'react';
import { entryKinds } from '#shared/catalog/incidents.ts';
import { locales } from '#shared/catalog/locales.ts';
import { addTimelineEntry, type TimelineEntry, updateTimelineEntry } from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { oneOf } from '#site/lib/use-url-state.ts';
import { useWallTime } from '#site/lib/wall-time.ts';
import { SelectField, TextArea } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { MomentField } from '#site/ui/MomentField.tsx';
import { changesFrom } from './changes.ts';

interface EntryDialogProps {
  id: number;
  /** To correct. Without one it adds an entry. */
  entry?: TimelineEntry;
  onSaved(): void;
  onClose(): void;
}

export function EntryDialog({ id, entry, onSaved, onClose }: EntryDialogProps): ReactNode {
  const { t } = usePage();
  const wallTime = useWallTime();
  const [initial] = useState({
    kind: oneOf(entryKinds, entry?.kind) ?? 'action',
    happenedAt: wallTime(entry?.happenedAt),
    text: { id: '', en: '', ...entry?.text },
  });
  const form = useForm(initial);
  const { kind, text } = form.values;
  const changes = { ...changesFrom(initial, form.values), text: changesFrom(initial.text, text) };
  const save = (): Promise<unknown> =>
    entry
      ? call(updateTimelineEntry, { ...changes, id, entryId: entry.id })
      : call(addTimelineEntry, { ...changes, id, kind });
  return (
    <FormDialog
      title={t(entry ? 'incidents.timeline.edit' : 'incidents.timeline.add')}
      label={t('common.save')}
      form={form}
      isValid={() => form.check(addTimelineEntry.input, { id, ...form.values })}
      onSubmit={() => save().then(onSaved)}
      onClose={onClose}
    >
      <SelectField
        label={t('findings.fields.kind')}
        hint={t(`incidents.timeline.hints.${kind}`)}
        options={entryKinds.map((value) => ({ value, label: t(`incidents.timeline.kinds.${value}`) }))}
        {...form.field('kind')}
      />
      <MomentField label={t('incidents.timeline.when')} {...form.field('happenedAt')} />
      {locales.map((locale) => (
        <TextArea
          key={locale}
          label={t(`incidents.languages.${locale}`)}
          value={text[locale]}
          error={form.errors.text}
          onChange={(words) => form.set({ text: { ...text, [locale]: words } })}
        />
      ))}
    </FormDialog>
  );
}

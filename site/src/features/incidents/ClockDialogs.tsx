import { type ReactNode, useState } from 'react';
import { type SendingWay, sendingWays } from '#shared/catalog/incidents.ts';
import { type Locale, locales } from '#shared/catalog/locales.ts';
import {
  correctNoticeSent,
  type IncidentNotice,
  moveDeadline,
  recordNoticeSent,
  resumeNotice,
  waiveNotice,
} from '#shared/contract/incident-notices.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { useWallTime } from '#site/lib/wall-time.ts';
import { SelectField, TextArea, TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { MomentField } from '#site/ui/MomentField.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { changesFrom } from './changes.ts';

const endpoints = {
  move: moveDeadline,
  restore: moveDeadline,
  waive: waiveNotice,
  resume: resumeNotice,
  withdraw: resumeNotice,
};
export type ClockChange = keyof typeof endpoints;

interface DialogProps {
  id: number;
  notice: IncidentNotice;
  onChange(): void;
  onClose(): void;
}

/** Every change to a clock asks why, for the timeline. */
export function ReasonDialog({
  change,
  id,
  notice,
  onChange,
  onClose,
}: DialogProps & { change: ClockChange }): ReactNode {
  const { t } = usePage();
  const wallTime = useWallTime();
  const form = useForm({ dueAt: wallTime(notice.dueAt), reason: '' });
  const { dueAt, reason } = form.values;
  const input = { id, duty: notice.duty, reason, ...(change === 'move' && { dueAt }) };
  return (
    <FormDialog
      title={t(`incidents.clock.${change}.title`)}
      label={t('common.save')}
      form={form}
      isValid={() => form.check(endpoints[change].input, input)}
      onSubmit={() => call(endpoints[change], input).finally(onChange)}
      onClose={onClose}
    >
      <p>{t(`incidents.clock.${change}.text`)}</p>
      {change === 'move' && <MomentField label={t('incidents.dueAt')} {...form.field('dueAt')} />}
      <TextArea label={t('incidents.clock.reason')} hint={t('incidents.clock.reasonHint')} {...form.field('reason')} />
    </FormDialog>
  );
}

interface SentDialogProps extends DialogProps {
  language: Locale;
  /** The notice's fingerprint when it was last downloaded here. */
  downloaded: string | undefined;
}

/** Records a sending, or corrects its record. */
export function SentDialog({ id, language, downloaded, onChange, onClose, ...props }: SentDialogProps): ReactNode {
  const { t } = usePage();
  const wallTime = useWallTime();
  // What is frozen must be what was on screen when this opened.
  const [{ duty, sending, sentAt, fingerprint, letters }] = useState(props.notice);
  const [initial] = useState({
    sentAt: wallTime(sentAt ?? undefined),
    way: sending?.way ?? ('email' as SendingWay),
    locale: sending?.locale ?? language,
    reference: sending?.reference ?? '',
  });
  const form = useForm(initial);
  const input = { id, duty, ...form.values, fingerprint };
  const changes = changesFrom(initial, form.values);
  const save = (): Promise<unknown> =>
    sending
      ? call(correctNoticeSent, { id, duty, ...changes })
      : call(recordNoticeSent, { ...input, sentAt: changes.sentAt });
  const isIncomplete = letters[form.values.locale].sections.some(({ needs }) => needs.length > 0);
  return (
    <FormDialog
      title={t(sending ? 'incidents.sent.correct' : 'incidents.sent.record')}
      label={t('common.save')}
      form={form}
      isValid={() => form.check(recordNoticeSent.input, input)}
      onSubmit={() => save().finally(onChange)}
      onClose={onClose}
    >
      <p>{t(sending ? 'incidents.sent.correctText' : 'incidents.sent.text')}</p>
      {!sending && isIncomplete && <Notice isWarning>{t('incidents.sent.incomplete')}</Notice>}
      {!sending && downloaded && downloaded !== fingerprint && <Notice isWarning>{t('incidents.sent.changed')}</Notice>}
      <MomentField label={t('incidents.sent.at')} {...form.field('sentAt')} />
      <div className="field-row">
        <SelectField
          label={t('incidents.sent.way')}
          options={sendingWays.map((value) => ({ value, label: t(`incidents.ways.${value}`) }))}
          {...form.field('way')}
        />
        <SelectField
          label={t('incidents.language')}
          options={locales.map((value) => ({ value, label: t(`incidents.languages.${value}`) }))}
          {...form.field('locale')}
        />
      </div>
      <TextField
        label={t('incidents.sent.reference')}
        hint={t('incidents.sent.referenceHint')}
        {...form.field('reference')}
      />
    </FormDialog>
  );
}

import { Download, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isTicking } from '#shared/catalog/incidents.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import { downloadNotice, type IncidentNotice } from '#shared/contract/incident-notices.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { saveFile } from '#site/lib/save-file.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { Countdown } from '#site/ui/Countdown.tsx';
import { RowMenu } from '#site/ui/RowMenu.tsx';
import { Facts } from '#site/ui/Section.tsx';
import { type ClockChange, ReasonDialog, SentDialog } from './ClockDialogs.tsx';
import { useUnsaved } from './Unsaved.tsx';

interface NoticeActionsProps {
  id: number;
  notice: IncidentNotice;
  language: Locale;
  onChange(): void;
}

/** Each notice's fingerprint at its last download. It outlasts the tab, since recording one notice can change another's text. */
const downloads = new Map<string, string>();

function changesOpenTo({ state, sending, dueReason }: IncidentNotice): ClockChange[] {
  if (sending) return ['withdraw'];
  if (!isTicking(state)) return ['resume'];
  return dueReason ? ['move', 'restore', 'waive'] : ['move', 'waive'];
}

/** A notice's clock, its record of sending, and what can be done with them. */
export function NoticeActions({ id, notice, language, onChange }: NoticeActionsProps): ReactNode {
  const { t, can, time } = usePage();
  const { run, isPending } = useAction();
  const [dialog, setDialog] = useState<ClockChange | 'sent'>();
  const { duty, dueAt, dueReason, waivedReason, sentAt, sending, fingerprint } = notice;
  const { texts } = useUnsaved();
  const hasUnsaved = !sending && Object.keys(texts).some((name) => name.startsWith(`${duty}/`));
  const shared = { id, notice, onChange, onClose: () => setDialog(undefined) };

  async function download(): Promise<void> {
    saveFile(await call(downloadNotice, { id, duty, locale: language }));
    downloads.set(`${id}/${duty}`, fingerprint);
  }

  return (
    <section className="card stack" aria-label={t('incidents.sent.title')}>
      <div className="row row-between">
        <Countdown deadline={notice} />
        {can('incidents.manage') && (
          <RowMenu
            name={t('incidents.dueAt')}
            items={changesOpenTo(notice).map((change) => ({
              label: t(`incidents.clock.${change}.title`),
              onSelect: () => setDialog(change),
            }))}
          />
        )}
      </div>
      <Facts
        facts={[
          [t('incidents.dueAt'), time(dueAt)],
          [t('incidents.clock.movedBecause'), dueReason],
          [t('incidents.clock.reason'), waivedReason],
          [t('incidents.sent.at'), sentAt && time(sentAt)],
          [t('incidents.sent.way'), sending && t(`incidents.ways.${sending.way}`)],
          [t('incidents.language'), sending && t(`incidents.languages.${sending.locale}`)],
          [t('incidents.sent.reference'), sending?.reference],
          [t('incidents.sent.by'), sending?.recordedBy],
        ]}
      />
      <div className="stack stack-tight">
        {can('export') && (
          <Button icon={Download} isPending={isPending} disabled={hasUnsaved} onClick={() => run(download)}>
            {t('incidents.download')}
          </Button>
        )}
        {can('incidents.manage') && (
          <Button
            variant={sending ? 'outline' : 'primary'}
            icon={sending ? undefined : Send}
            disabled={hasUnsaved}
            onClick={() => setDialog('sent')}
          >
            {t(sending ? 'incidents.sent.correct' : 'incidents.sent.record')}
          </Button>
        )}
        {hasUnsaved && <p className="incident-warning">{t('incidents.text.unsaved')}</p>}
        <p className="hint">{t(sending ? 'incidents.sent.frozen' : 'incidents.neverSends')}</p>
      </div>
      {dialog === 'sent' && <SentDialog {...shared} language={language} downloaded={downloads.get(`${id}/${duty}`)} />}
      {dialog && dialog !== 'sent' && <ReasonDialog {...shared} change={dialog} />}
    </section>
  );
}

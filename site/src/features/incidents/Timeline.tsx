import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { entryKinds } from '#shared/catalog/incidents.ts';
import { locales } from '#shared/catalog/locales.ts';
import { listIncidentTimeline, removeTimelineEntry, type TimelineEntry } from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { oneOf } from '#site/lib/use-url-state.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { RowMenu } from '#site/ui/RowMenu.tsx';
import { Section } from '#site/ui/Section.tsx';
import { EntryDialog } from './EntryDialog.tsx';
import type { IncidentProps } from './parts.tsx';
import { useReloadWith } from './use-reload-with.ts';

const TONES = { event: 'medium', action: 'good', note: 'neutral' } as const;

function Change({ entry: { kind, details } }: { entry: TimelineEntry }): ReactNode {
  const { t, time } = usePage();
  const { duty, regime, status, way, count, from, to, remark } = details;
  const words = t(`incidents.timeline.changes.${kind}`, {
    count,
    notice: duty && t(`incidents.duties.${duty}.title`),
    regime: regime && t(`incidents.regimes.${regime}.title`),
    status: status && t(`incidents.status.${status}`),
    way: way && t(`incidents.ways.${way}`),
    from: from && time(from),
    to: to && time(to),
  });
  return (
    <p className="muted">
      {words} {remark && <q>{remark}</q>}
    </p>
  );
}

function Entry({ entry, onEdit, onRemove }: { entry: TimelineEntry; onEdit(): void; onRemove(): void }): ReactNode {
  const { t, can, time } = usePage();
  const kind = oneOf(entryKinds, entry.kind);
  return (
    <li className={`tone-${kind ? TONES[kind] : 'neutral'}`} data-written={Boolean(kind)}>
      <div>
        <p className="inline hint">
          {time(entry.happenedAt)} · {entry.actor ?? 'Ronda'}
          {kind && <Badge tone={TONES[kind]}>{t(`incidents.timeline.kinds.${kind}`)}</Badge>}
        </p>
        {!kind && <Change entry={entry} />}
        {locales
          .filter((locale) => entry.text[locale])
          .map((locale, index) => (
            <p key={locale} lang={locale} className={index > 0 ? 'incident-words muted' : 'incident-words'}>
              {entry.text[locale]}
            </p>
          ))}
      </div>
      {kind && can('incidents.manage') && (
        <RowMenu
          name={time(entry.happenedAt)}
          items={[
            { label: t('common.edit'), onSelect: onEdit },
            { label: t('common.remove'), onSelect: onRemove },
          ]}
        />
      )}
    </li>
  );
}

export function Timeline({ incident, onChange }: IncidentProps): ReactNode {
  const { t, can } = usePage();
  const { id } = incident;
  const list = usePagedResource(listIncidentTimeline, { id, limit: 50 });
  useReloadWith(incident, list);
  const [dialog, setDialog] = useState<{ entry?: TimelineEntry; removing?: number }>();
  const onClose = (): void => setDialog(undefined);
  const entryId = dialog?.removing;
  return (
    <Section
      title={t('incidents.tabs.timeline')}
      text={t('incidents.timeline.text')}
      action={
        can('incidents.manage') && (
          <Button variant="primary" icon={Plus} onClick={() => setDialog({})}>
            {t('incidents.timeline.add')}
          </Button>
        )
      }
    >
      <Loaded resource={list}>
        {(page) => (
          <>
            <ol className="card incident-timeline">
              {page.items.map((entry) => (
                <Entry
                  key={entry.id}
                  entry={entry}
                  onEdit={() => setDialog({ entry })}
                  onRemove={() => setDialog({ removing: entry.id })}
                />
              ))}
            </ol>
            {page.total > page.items.length && <Pager list={page} cursors={list.cursors} />}
          </>
        )}
      </Loaded>
      {dialog && !entryId && <EntryDialog id={id} entry={dialog.entry} onSaved={onChange} onClose={onClose} />}
      {entryId && (
        <ConfirmDialog
          title={t('incidents.timeline.remove')}
          label={t('common.remove')}
          onConfirm={() => call(removeTimelineEntry, { id, entryId }).then(onChange)}
          onClose={onClose}
        >
          {t('incidents.timeline.removeText')}
        </ConfirmDialog>
      )}
    </Section>
  );
}

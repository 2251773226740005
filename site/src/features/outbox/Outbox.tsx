import { Mail } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listOutbox, type OutboxEntry, readMail } from '#shared/contract/outbox.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { Dialog } from '#site/ui/Dialog.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { SwitchedOff } from '#site/ui/SwitchedOff.tsx';

const REFRESH_EVERY = 5000;
const tones: Record<OutboxEntry['status'], Tone> = { waiting: 'medium', sent: 'good', refused: 'critical' };

function MailReader({ id, onClose }: { id: number; onClose(): void }): ReactNode {
  const { t } = usePage();
  const mail = useResource(readMail, { id });
  return (
    <Dialog variant="drawer" title={mail.data?.subject ?? t('outbox.title')} onClose={onClose}>
      <Loaded resource={mail}>{({ text }) => <div className="quoted">{text}</div>}</Loaded>
    </Dialog>
  );
}

export const Outbox = island(() => {
  const { t, time } = usePage();
  const list = usePagedResource(listOutbox, {}, REFRESH_EVERY);
  const [openId, setOpenId] = useState<number>();
  const isReadable = list.data?.canSendMail === false;
  const columns: Column<OutboxEntry>[] = [
    { header: t('activity.when'), layout: 'fit', cell: (mail) => time(mail.createdAt) },
    { header: t('outbox.recipient'), cell: (mail) => mail.recipient },
    { header: t('organisation.kind'), cell: (mail) => t(`outbox.kinds.${mail.kind}`) },
    {
      header: t('sources.state'),
      cell: ({ status, lastError }) => (
        <>
          <Badge tone={tones[status]}>{t(`outbox.status.${status}`)}</Badge>
          {lastError && <p className="field-error">{lastError}</p>}
        </>
      ),
    },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: ({ id, status }) =>
        isReadable &&
        status === 'waiting' && (
          <Button variant="quiet" onClick={() => setOpenId(id)}>
            {t('outbox.read')}
          </Button>
        ),
    },
  ];
  return (
    <div className="stack">
      {isReadable && <SwitchedOff at="mail">{t('outbox.noSmtp')}</SwitchedOff>}
      <PagedTable
        label={t('outbox.title')}
        {...{ columns, list }}
        empty={<EmptyState icon={Mail} title={t('outbox.empty')} text={t('outbox.emptyText')} />}
      />
      {openId && <MailReader id={openId} onClose={() => setOpenId(undefined)} />}
    </div>
  );
});

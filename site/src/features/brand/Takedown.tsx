import { Clipboard } from '@ark-ui/react/clipboard';
import { Copy, FilePen, Mail, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { takedownStatuses } from '#shared/catalog/brand.ts';
import { type Takedown as Letter, type LookalikeDetail, updateTakedown } from '#shared/contract/brand.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { SelectField } from '#site/ui/Field.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts, Part } from '#site/ui/Section.tsx';
import { TakedownBadge } from './badges.tsx';
import { DraftDialog, EditDialog } from './takedown-dialogs.tsx';

function mailLink({ recipient, subject, body }: Letter): string {
  const [to, title, text] = [recipient, subject, body.replace(/\r?\n/g, '\r\n')].map((part) =>
    encodeURIComponent(part.toWellFormed()),
  );
  return `mailto:${to?.replace('%40', '@')}?subject=${title}&body=${text}`;
}

export function Takedown({ lookalike, onChange }: { lookalike: LookalikeDetail; onChange(): void }): ReactNode {
  const { t, can } = usePage();
  const { run } = useAction();
  const [dialog, setDialog] = useState<'draft' | 'edit'>();
  const { id, takedown, takedownStatus: status, isIgnored } = lookalike;
  const canChange = can('brand.manage');
  const shared = { lookalike, onChange, onClose: () => setDialog(undefined) };
  if (!takedown && (isIgnored || !canChange)) return null;

  return (
    <Part title={t('brand.takedown.title')}>
      <p className="muted">{t('brand.takedown.text')}</p>
      {takedown && status && (
        <>
          {!takedown.recipient && <Notice isWarning>{t('brand.takedown.noContact')}</Notice>}
          <Facts
            facts={[
              [t('brand.takedown.status'), !canChange && <TakedownBadge status={status} />],
              [t('brand.facts.recipient'), takedown.recipient && <Indicator value={takedown.recipient} />],
              [t('brand.takedown.subject'), takedown.subject],
            ]}
          />
          <blockquote className="quoted" lang={takedown.locale}>
            {takedown.body}
          </blockquote>
          {canChange && (
            <SelectField
              label={t('brand.takedown.status')}
              value={status}
              options={takedownStatuses.map((value) => ({ value, label: t(`brand.takedown.statuses.${value}`) }))}
              onChange={(chosen) =>
                run(async () => {
                  await call(updateTakedown, { id, status: chosen });
                  onChange();
                  showSuccess(t('common.saved'));
                })
              }
            />
          )}
        </>
      )}
      {canChange && (
        <div className="row">
          {takedown && (
            <>
              <a className="button button-primary" href={mailLink(takedown)}>
                <Mail />
                {t('brand.takedown.openMail')}
              </a>
              <Clipboard.Root value={takedown.body} onStatusChange={() => showSuccess(t('brand.takedown.copied'))}>
                <Clipboard.Trigger asChild aria-label={t('brand.takedown.copy')}>
                  <Button icon={Copy}>{t('brand.takedown.copy')}</Button>
                </Clipboard.Trigger>
              </Clipboard.Root>
            </>
          )}
          {status === 'draft' && (
            <Button icon={Pencil} onClick={() => setDialog('edit')}>
              {t('common.edit')}
            </Button>
          )}
          {!isIgnored && (
            <Button variant={takedown ? 'outline' : 'primary'} icon={FilePen} onClick={() => setDialog('draft')}>
              {t(takedown ? 'brand.takedown.redraft' : 'brand.takedown.draft')}
            </Button>
          )}
        </div>
      )}
      {dialog === 'draft' && <DraftDialog {...shared} />}
      {dialog === 'edit' && takedown && <EditDialog {...shared} letter={takedown} />}
    </Part>
  );
}

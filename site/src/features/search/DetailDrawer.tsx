import { PanelRightOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SearchModule } from '#shared/catalog/modules.ts';
import type { ResultDetail, SearchResult } from '#shared/contract/search-results.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Dialog } from '#site/ui/Dialog.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { Part } from '#site/ui/Section.tsx';
import { Attachments, DownloadButton } from './Attachments.tsx';
import { Quoted } from './cells.tsx';
import { DetailFacts } from './DetailFacts.tsx';
import { OnDevice } from './OnDevice.tsx';
import { Pivots } from './Pivots.tsx';
import { ImportantButton } from './ResultTable.tsx';

interface DetailProps {
  module: SearchModule;
  detail: ResultDetail;
  highlights: string[];
}

function headingOf(item: SearchResult): string | null {
  if (item.kind === 'credential') return item.device?.name ?? item.login;
  const heading = ('title' in item && item.title) || ('channel' in item && item.channel.title) || item.victim;
  return heading && defang(heading);
}

function Detail({ module, detail, highlights }: DetailProps): ReactNode {
  const { t } = usePage();
  const { item, text, isCut, indicators, attachments, movedCredentials, onDevice } = detail;
  const placed = { module, item };
  return (
    <>
      {item.kind === 'victim' && <Notice>{t('findings.claimNotice')}</Notice>}
      {'files' in item && item.victim && <Notice>{t('search.claimNotice')}</Notice>}
      <DetailFacts {...{ module, detail, highlights }} />
      {onDevice && <OnDevice module={module} found={onDevice} />}
      {text && (
        <Part title={t(item.kind === 'victim' ? 'search.groupsWords' : 'search.text')}>
          <blockquote className="quoted">
            <Quoted text={text} highlights={highlights} />
          </blockquote>
          {isCut && <p className="hint">{t('search.cut')}</p>}
        </Part>
      )}
      {movedCredentials > 0 && <Notice>{t('search.moved', { count: movedCredentials })}</Notice>}
      {attachments.length > 0 && <Attachments placed={placed} files={attachments} />}
      {indicators.length > 0 && <Pivots indicators={indicators} />}
      {!onDevice && (
        <div className="row">
          <ImportantButton {...placed} />
          {'files' in item && text && <DownloadButton placed={placed} label={t('search.downloads.text')} />}
        </div>
      )}
    </>
  );
}

/** With no `detail`, the address named a result that has not been paid for since the page loaded. */
export function DetailDrawer({
  detail,
  onLoad,
  onClose,
  ...rest
}: Omit<DetailProps, 'detail'> & { detail?: ResultDetail; onLoad(): void; onClose(): void }): ReactNode {
  const { t } = usePage();
  return (
    <Dialog
      variant="drawer"
      title={(detail && headingOf(detail.item)) || t(`modules.${rest.module.slug}.title`)}
      onClose={onClose}
    >
      {detail ? (
        <Detail detail={detail} {...rest} />
      ) : (
        <EmptyState
          icon={PanelRightOpen}
          title={t('consent.cost')}
          action={
            <Button variant="primary" onClick={onLoad}>
              {t('search.open')}
            </Button>
          }
        />
      )}
    </Dialog>
  );
}

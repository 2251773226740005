import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import type { Cursors } from '#site/lib/use-paged-resource.ts';
import { IconButton } from './Button.tsx';

interface PagerProps {
  list: { total: number; nextCursor: string | null };
  cursors: Cursors;
}

export function Pager({ list: { total, nextCursor }, cursors: { pageNumber, forward, back } }: PagerProps): ReactNode {
  const { t } = usePage();
  return (
    <div className="row row-between muted">
      <span>{t('common.total', { count: total })}</span>
      {(pageNumber > 1 || nextCursor) && (
        <div className="row">
          <IconButton icon={ChevronLeft} label={t('common.previousPage')} disabled={pageNumber === 1} onClick={back} />
          {t('common.page', { number: pageNumber })}
          <IconButton
            icon={ChevronRight}
            label={t('common.nextPage')}
            disabled={!nextCursor}
            onClick={() => nextCursor && forward(nextCursor)}
          />
        </div>
      )}
    </div>
  );
}

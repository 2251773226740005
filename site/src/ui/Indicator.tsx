import { Clipboard } from '@ark-ui/react/clipboard';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { Marked } from './Marked.tsx';

/** A value to copy in one click. An address is shown defanged and copied as it is. */
export function Indicator({
  value,
  isAddress = false,
  highlights,
}: {
  value: string;
  isAddress?: boolean;
  highlights?: string[];
}): ReactNode {
  const { t } = usePage();
  return (
    <Clipboard.Root value={value} asChild>
      <span className="indicator">
        <code>
          <Marked text={isAddress ? defang(value) : value} highlights={highlights} />
        </code>
        <Clipboard.Trigger className="icon-button" aria-label={t('common.copy')} title={t('common.copy')}>
          <Clipboard.Indicator copied={<Check />}>
            <Copy />
          </Clipboard.Indicator>
        </Clipboard.Trigger>
      </span>
    </Clipboard.Root>
  );
}

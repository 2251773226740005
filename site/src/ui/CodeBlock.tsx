import { Clipboard } from '@ark-ui/react/clipboard';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import './styles/code-block.css';

/** Lines to read, and to copy in one click. */
export function CodeBlock({ label, text }: { label: string; text: string }): ReactNode {
  const { t } = usePage();
  return (
    <Clipboard.Root value={text} className="code-block">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section tabIndex={0} aria-label={label}>
        <pre>{text}</pre>
      </section>
      <Clipboard.Trigger className="icon-button" aria-label={`${t('common.copy')}: ${label}`} title={t('common.copy')}>
        <Clipboard.Indicator copied={<Check />}>
          <Copy />
        </Clipboard.Indicator>
      </Clipboard.Trigger>
    </Clipboard.Root>
  );
}

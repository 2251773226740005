import { Tabs as ArkTabs } from '@ark-ui/react/tabs';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { IconButton } from './Button.tsx';

interface TabsProps<Value> {
  tabs: { value: Value; label: string }[];
  value: Value;
  onChange(value: Value): void;
  /** The chosen tab's panel. */
  children: ReactNode;
}

export function Tabs<Value extends string>({ tabs, value, onChange, children }: TabsProps<Value>): ReactNode {
  const { t } = usePage();
  const list = useRef<HTMLDivElement>(null);
  const index = tabs.findIndex((tab) => tab.value === value);
  const [previous, next] = [tabs[index - 1], tabs[index + 1]];
  useEffect(() => {
    // The first tab is in view already, and to ask for it would pull a long page down to it.
    if (index === 0 && !list.current?.scrollLeft) return;
    list.current?.children[index]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [index]);

  return (
    <ArkTabs.Root className="stack" value={value} onValueChange={(details) => onChange(details.value as Value)}>
      <div className="tabs">
        <IconButton
          icon={ChevronLeft}
          label={t('common.previousTab')}
          disabled={!previous}
          onClick={() => previous && onChange(previous.value)}
        />
        <ArkTabs.List ref={list}>
          {tabs.map((tab) => (
            <ArkTabs.Trigger key={tab.value} value={tab.value}>
              {tab.label}
            </ArkTabs.Trigger>
          ))}
        </ArkTabs.List>
        <IconButton
          icon={ChevronRight}
          label={t('common.nextTab')}
          disabled={!next}
          onClick={() => next && onChange(next.value)}
        />
      </div>
      <ArkTabs.Content key={value} value={value} className="stack">
        {children}
      </ArkTabs.Content>
    </ArkTabs.Root>
  );
}

import { Menu as ArkMenu } from '@ark-ui/react/menu';
import { Portal } from '@ark-ui/react/portal';
import type { ReactNode } from 'react';

export interface MenuContent {
  heading?: ReactNode;
  items: { label: string; onSelect(): void }[];
}

interface OpenMenuProps extends MenuContent {
  triggerId: string;
  /** The place of the item to highlight; -1 is the last. */
  startsAt: number | undefined;
  onClose(): void;
}

/** Open for as long as it is rendered. Use `Menu`, which loads it. */
export function OpenMenu({ heading, items, triggerId, startsAt, onClose }: OpenMenuProps): ReactNode {
  return (
    <ArkMenu.Root
      defaultOpen
      defaultHighlightedValue={startsAt === undefined ? undefined : items.at(startsAt)?.label}
      onOpenChange={onClose}
      ids={{ trigger: triggerId }}
      positioning={{ placement: 'bottom-end' }}
    >
      <Portal>
        <ArkMenu.Positioner>
          <ArkMenu.Content className="menu">
            <ArkMenu.ItemGroup>
              {heading && <ArkMenu.ItemGroupLabel className="menu-heading">{heading}</ArkMenu.ItemGroupLabel>}
              {items.map(({ label, onSelect }) => (
                <ArkMenu.Item key={label} value={label} onSelect={onSelect}>
                  {label}
                </ArkMenu.Item>
              ))}
            </ArkMenu.ItemGroup>
          </ArkMenu.Content>
        </ArkMenu.Positioner>
      </Portal>
    </ArkMenu.Root>
  );
}

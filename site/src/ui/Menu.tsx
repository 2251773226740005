import { Menu as ArkMenu } from '@ark-ui/react/menu';
import { Portal } from '@ark-ui/react/portal';
import type { ReactElement, ReactNode } from 'react';

interface MenuProps {
  trigger: ReactElement;
  heading?: ReactNode;
  items: { label: string; onSelect(): void }[];
}

export function Menu({ trigger, heading, items }: MenuProps): ReactNode {
  return (
    <ArkMenu.Root lazyMount unmountOnExit positioning={{ placement: 'bottom-end' }}>
      <ArkMenu.Trigger asChild>{trigger}</ArkMenu.Trigger>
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

import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId, useState } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { showSnackbar } from '#site/lib/snackbar.ts';
import type { MenuContent, OpenMenu } from './OpenMenu.tsx';

// Every screen has a menu, and the code that opens one is a tenth of its script. It loads when a menu is approached.
const load = (): Promise<{ OpenMenu: typeof OpenMenu }> => import('./OpenMenu.tsx');
const preload = (): void => void load().catch(() => {});

export function Menu({
  trigger,
  ...content
}: MenuContent & { trigger: ReactElement<ComponentProps<'button'>> }): ReactNode {
  const { t } = usePage();
  const id = useId();
  const [opened, setOpened] = useState<{ OpenMenu: typeof OpenMenu; startsAt?: number }>();
  const close = (): void => setOpened(undefined);

  function open(startsAt?: number): void {
    load().then(
      ({ OpenMenu }) => setOpened({ OpenMenu, startsAt }),
      () => showSnackbar(t('errors.status.502')),
    );
  }

  return (
    <>
      {cloneElement(trigger, {
        id,
        'aria-haspopup': 'menu',
        'aria-expanded': opened !== undefined,
        onPointerEnter: preload,
        onFocus: preload,
        // A click from the keyboard has no count.
        onClick: ({ detail }) => (opened ? close() : open(detail === 0 ? 0 : undefined)),
        onKeyDown(event) {
          if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
          event.preventDefault();
          open(event.key === 'ArrowDown' ? 0 : -1);
        },
      })}
      {opened && <opened.OpenMenu {...content} triggerId={id} startsAt={opened.startsAt} onClose={close} />}
    </>
  );
}

import { LoaderCircle, Search } from 'lucide-react';
import { type ComponentType, createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from 'react';
import { island, type PageProps, usePage } from '#site/lib/island.tsx';
import { showSnackbar } from '#site/lib/snackbar.ts';
import { useLive } from '#site/lib/use-live.ts';
import type { Place } from './entries.ts';
import type { PaletteProps } from './Palette.tsx';
import './palette.css';

const Places = createContext<Place[]>([]);

const Opener = island(() => {
  const { t } = usePage();
  const places = use(Places);
  const isLive = useLive();
  const [Palette, setPalette] = useState<ComponentType<PaletteProps>>();
  // Undefined while it is closed.
  const [query, setQuery] = useState<string>();
  const isOpen = query !== undefined;
  const close = (): void => setQuery(undefined);

  function open(): void {
    setQuery('');
    import('./Palette.tsx').then(
      (loaded) => setPalette(() => loaded.default),
      () => {
        close();
        showSnackbar(t('palette.notLoaded'));
      },
    );
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
    const isInside = target instanceof Element && target.closest('.palette');
    // Autofill sends this event with no key.
    if ((ctrlKey || metaKey) && !altKey && !shiftKey && key?.toLowerCase() === 'k') (isOpen ? close : open)();
    else if (!isOpen || isInside || ctrlKey || metaKey) return;
    // What is typed while its code loads belongs to it, and must not reach the page's own shortcuts.
    else if (key === 'Escape') close();
    else setQuery((typed = '') => (key === 'Backspace' ? typed.slice(0, -1) : typed + (key.length === 1 ? key : '')));
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener, { capture: true });
    return () => removeEventListener('keydown', listener, { capture: true });
  }, []);

  return (
    <>
      <button
        type="button"
        className="palette-button"
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        disabled={!isLive}
        onClick={open}
      >
        {isOpen && !Palette ? <LoaderCircle className="spin" /> : <Search />}
        <span>{t('palette.title')}</span>
        <kbd aria-hidden>{isLive && /Mac|iPad/.test(navigator.userAgent) ? '⌘ K' : 'Ctrl K'}</kbd>
      </button>
      {isOpen && Palette && <Palette {...{ places, query }} onType={setQuery} onClose={close} />}
    </>
  );
});

/** The button and the shortcut. The palette's own code loads when it is first opened. */
export function PaletteButton({ page, places }: { page: PageProps; places: Place[] }): ReactNode {
  return (
    <Places value={places}>
      <Opener page={page} />
    </Places>
  );
}

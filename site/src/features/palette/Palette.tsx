import { Dialog } from '@ark-ui/react/dialog';
import { Portal } from '@ark-ui/react/portal';
import { Search, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { MAX_FIND_LENGTH } from '#shared/contract/overview.ts';
import { failureMessage } from '#site/lib/failure-message.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from '#site/ui/Badge.tsx';
import { IconButton } from '#site/ui/Button.tsx';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import type { Entry, Place } from './entries.ts';
import { useEntries } from './use-entries.ts';

interface OptionProps {
  id: string;
  entry: Entry;
  isActive: boolean;
  onPoint(): void;
}

/** A link, so that it can also be opened in a new tab. The focus stays in the field. */
function Option({ id, entry, isActive, onPoint }: OptionProps): ReactNode {
  const { t, href } = usePage();
  const { path, title, icon: Icon, note, severity, isSample } = entry;
  return (
    <a id={id} role="option" aria-selected={isActive} href={href(path)} tabIndex={-1} onPointerMove={onPoint}>
      <Icon />
      <span className="palette-title">{title}</span>
      <span className="inline">
        {note && <span className="hint">{note}</span>}
        {isSample && <Badge tone="info">{t('common.sample')}</Badge>}
        {severity && <SeverityBadge severity={severity} />}
      </span>
    </a>
  );
}

export interface PaletteProps {
  places: Place[];
  query: string;
  onType(query: string): void;
  onClose(): void;
}

export default function Palette({ places, query, onType, onClose }: PaletteProps): ReactNode {
  const { t } = usePage();
  const listId = useId();
  const field = useRef<HTMLInputElement>(null);
  const { groups, isPending, error } = useEntries(places, query);
  const entries = groups.flatMap((group) => group.entries);
  // By its path, so that the choice holds when records arrive above it.
  const [chosen, setChosen] = useState<{ query: string; path?: string }>();
  const choose = (place: number): void => setChosen({ query, path: entries[place]?.path });
  const active = Math.max(0, chosen?.query === query ? entries.findIndex(({ path }) => path === chosen.path) : 0);
  const activeId = entries[active] && `${listId}-${active}`;
  const activeOption = (): HTMLElement | null => document.getElementById(activeId ?? '');
  useEffect(() => void document.getElementById(activeId ?? '')?.scrollIntoView({ block: 'nearest' }), [activeId]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (!step) activeOption()?.click();
    else choose((active + step + entries.length) % entries.length);
  }

  function status(): string {
    if (error) return t('palette.failed', { reason: failureMessage(error, t) });
    if (isPending) return t('common.loading');
    return entries.length > 0 ? t('common.total', { count: entries.length }) : t('palette.nothing');
  }

  return (
    <Dialog.Root open onOpenChange={onClose} initialFocusEl={() => field.current}>
      <Portal>
        <Dialog.Positioner className="backdrop palette-positioner">
          <Dialog.Content className="palette">
            <Dialog.Title className="visually-hidden">{t('palette.title')}</Dialog.Title>
            <header>
              <Search />
              <input
                ref={field}
                role="combobox"
                aria-label={t('palette.title')}
                aria-autocomplete="list"
                aria-expanded={entries.length > 0}
                aria-controls={listId}
                aria-activedescendant={activeId}
                placeholder={t('palette.placeholder')}
                autoComplete="off"
                autoCapitalize="off"
                spellCheck={false}
                enterKeyHint="go"
                maxLength={MAX_FIND_LENGTH}
                value={query}
                onChange={({ target }) => onType(target.value)}
                onKeyDown={onKeyDown}
                // The dialog selects the field's text, and the next key would replace what was typed while it loaded.
                onFocus={({ target }) =>
                  queueMicrotask(() => target.setSelectionRange(MAX_FIND_LENGTH, MAX_FIND_LENGTH))
                }
              />
              <Dialog.CloseTrigger asChild>
                <IconButton icon={X} label={t('common.close')} />
              </Dialog.CloseTrigger>
            </header>
            <div id={listId} role="listbox" aria-label={t('palette.results')} hidden={entries.length === 0}>
              {groups.map(({ title, entries: own }) => (
                // biome-ignore lint/a11y/useSemanticElements: a listbox may hold groups, but no fieldset
                <div key={title} role="group" aria-label={title}>
                  <p aria-hidden>{title}</p>
                  {own.map((entry) => {
                    const place = entries.indexOf(entry);
                    return (
                      <Option
                        key={entry.path}
                        id={`${listId}-${place}`}
                        entry={entry}
                        isActive={place === active}
                        onPoint={() => choose(place)}
                      />
                    );
                  })}
                </div>
              ))}
            </div>
            <footer className="hint">
              <span role="status">{status()}</span>
              <span className="palette-keys">{t('palette.keys')}</span>
            </footer>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}

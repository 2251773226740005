import { ScanSearch } from 'lucide-react';
import { createContext, type ReactNode, useContext, useState } from 'react';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { Button, IconButton } from '#site/ui/Button.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';

const SHOWN_AT_FIRST = 12;

export const OpenProfile = createContext<(query: string) => void>(() => {});

/** Defanged, with a button that opens its own profile if it can have one. */
export function Value({ value, opens }: { value: string; opens?: string }): ReactNode {
  const { t } = usePage();
  const open = useContext(OpenProfile);
  return (
    <span className="indicator">
      <Indicator value={value} isAddress />
      {opens && (
        <IconButton icon={ScanSearch} label={t('osint.open', { value: defang(opens) })} onClick={() => open(opens)} />
      )}
    </span>
  );
}

/** The first few of a list, until the reader asks for all. */
export function Some<Item>({ items, children }: { items: Item[]; children(shown: Item[]): ReactNode }): ReactNode {
  const { t } = usePage();
  const [isWhole, setWhole] = useState(items.length <= SHOWN_AT_FIRST);
  return (
    <>
      {children(isWhole ? items : items.slice(0, SHOWN_AT_FIRST))}
      {!isWhole && (
        <div>
          <Button variant="quiet" onClick={() => setWhole(true)}>
            {t('osint.showAll', { total: items.length })}
          </Button>
        </div>
      )}
    </>
  );
}

/** Nothing for an empty list, so that `Facts` leaves its line out. */
export function valueList(values: string[], opens?: (value: string) => string | undefined): ReactNode {
  if (values.length === 0) return undefined;
  return (
    <Some items={[...new Set(values)]}>
      {(shown) => (
        <div className="osint-values">
          {shown.map((value) => (
            <Value key={value} value={value} opens={opens?.(value)} />
          ))}
        </div>
      )}
    </Some>
  );
}

export const itself = (value: string): string => value;

import { type ReactNode, useState } from 'react';
import { searchTypeKey } from '#shared/catalog/modules.ts';
import { defang } from '#shared/indicators/defang.ts';
import { type Indicator, indicatorTypes } from '#shared/indicators/indicator.ts';
import { usePage } from '#site/lib/island.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Facts, Part } from '#site/ui/Section.tsx';
import { useWorkbench } from './workbench.ts';

const SHOWN_OF_A_TYPE = 12;

function OfOneType({ indicators }: { indicators: Indicator[] }): ReactNode {
  const { t } = usePage();
  const { pivot } = useWorkbench();
  const [limit, setLimit] = useState(SHOWN_OF_A_TYPE);
  return (
    <div className="row">
      {indicators.slice(0, limit).map((indicator) => (
        <button key={indicator.value} type="button" className="pivot" onClick={() => pivot(indicator)}>
          <code>{defang(indicator.value)}</code>
        </button>
      ))}
      {indicators.length > limit && (
        <Button variant="quiet" onClick={() => setLimit(indicators.length)}>
          {t('search.more', { more: indicators.length - limit })}
        </Button>
      )}
    </div>
  );
}

export function Pivots({ indicators }: { indicators: Indicator[] }): ReactNode {
  const { t } = usePage();
  return (
    <Part title={t('search.indicators')}>
      <p className="hint">{t('search.indicatorsText')}</p>
      <Facts
        facts={indicatorTypes.map((type) => {
          const own = indicators.filter((indicator) => indicator.type === type);
          return [t(`${searchTypeKey(type)}.title`), own.length > 0 && <OfOneType indicators={own} />];
        })}
      />
    </Part>
  );
}

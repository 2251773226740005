import { island, usePage } from '#site/lib/island.tsx';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { Tabs } from '#site/ui/Tabs.tsx';
import { Issued } from './Issued.tsx';
import { Monthly } from './Monthly.tsx';
import { NewReport } from './NewReport.tsx';
import './reports.css';

const TABS = ['figures', 'issued'] as const;

export const Reports = island(() => {
  const { t } = usePage();
  const [url, setUrl] = useUrlState();
  const tab = oneOf(TABS, url.tab) ?? 'figures';
  return (
    <Tabs
      tabs={TABS.map((value) => ({ value, label: t(`reports.tabs.${value}`) }))}
      value={tab}
      onChange={(value) => setUrl({ tab: value })}
    >
      {tab === 'figures' ? (
        <NewReport chosen={url} onChoose={setUrl} onIssued={() => setUrl({ tab: 'issued' })} />
      ) : (
        <>
          <Monthly />
          <Issued />
        </>
      )}
    </Tabs>
  );
});

import { type ReactNode, useState } from 'react';
import { island, usePage } from '#site/lib/island.tsx';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { Tabs } from '#site/ui/Tabs.tsx';
import { BulkCheck, type Checked } from './BulkCheck.tsx';
import { LookupSwitches } from './LookupSwitches.tsx';
import { Profile } from './Profile.tsx';
import { OpenProfile } from './Value.tsx';
import './osint.css';

export const Osint = island(function Osint(): ReactNode {
  const { t, can } = usePage();
  const [url, setUrl] = useUrlState();
  // Kept here, so that the list is still there after one of its profiles was opened.
  const [checked, setChecked] = useState<Checked>();
  const tabs = ['profile', 'bulk', ...(can('operator') ? ['services'] : [])];
  const tab = oneOf(tabs, url.tab) ?? 'profile';

  function open(query: string): void {
    setUrl({ query, tab: undefined });
    scrollTo(0, 0);
  }

  return (
    <OpenProfile value={open}>
      <Tabs
        tabs={tabs.map((value) => ({ value, label: t(`osint.tabs.${value}`) }))}
        value={tab}
        onChange={(chosen) => setUrl({ tab: chosen })}
      >
        {tab === 'profile' && <Profile query={url.query} />}
        {tab === 'bulk' && <BulkCheck checked={checked} onChecked={setChecked} />}
        {tab === 'services' && <LookupSwitches />}
      </Tabs>
    </OpenProfile>
  );
});

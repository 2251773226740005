import type { ReactNode } from 'react';
import { duties } from '#shared/catalog/incidents.ts';
import { locales } from '#shared/catalog/locales.ts';
import { getIncident } from '#shared/contract/incidents.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Tabs } from '#site/ui/Tabs.tsx';
import { Account } from './Account.tsx';
import { Clocks } from './Clocks.tsx';
import { Heading } from './Heading.tsx';
import { IncidentFindings } from './IncidentFindings.tsx';
import { Notices } from './Notices.tsx';
import type { IncidentProps } from './parts.tsx';
import { Timeline } from './Timeline.tsx';
import { KeepsUnsaved } from './Unsaved.tsx';
import './incidents.css';

const TABS = ['account', 'timeline', 'notices', 'findings'] as const;
const REFRESH_EVERY = 30_000;

function Workspace({ url, setUrl, ...props }: IncidentProps & UrlProps): ReactNode {
  const { t } = usePage();
  const { deadlines } = props.incident;
  const chosen = oneOf(duties, url.notice);
  const tab = oneOf(TABS, url.tab) ?? (chosen ? 'notices' : 'account');
  const duty = (deadlines.find((each) => each.duty === chosen) ?? deadlines[0])?.duty;
  return (
    <div className="stack stack-loose">
      <Heading {...props} />
      <Clocks
        {...props}
        current={tab === 'notices' ? duty : undefined}
        onOpen={(notice) => setUrl({ tab: 'notices', notice })}
      />
      <Tabs
        tabs={TABS.map((value) => ({ value, label: t(`incidents.tabs.${value}`) }))}
        value={tab}
        onChange={(value) => setUrl({ tab: value })}
      >
        {tab === 'account' && <Account {...props} />}
        {tab === 'timeline' && <Timeline {...props} />}
        {tab === 'notices' && (
          <Notices {...props} duty={duty} language={oneOf(locales, url.language) ?? 'id'} onGo={setUrl} />
        )}
        {tab === 'findings' && <IncidentFindings {...props} />}
      </Tabs>
    </div>
  );
}

interface UrlProps {
  url: ReturnType<typeof useUrlState>[0];
  setUrl: ReturnType<typeof useUrlState>[1];
}

export const IncidentPage = island(() => {
  const { path } = usePage();
  const [url, setUrl] = useUrlState();
  const resource = useResource(getIncident, { id: Number(/\d+/.exec(path)?.[0]) }, REFRESH_EVERY);
  return (
    <KeepsUnsaved>
      <Loaded resource={resource}>
        {(incident) => <Workspace {...{ incident, url, setUrl }} onChange={resource.reload} />}
      </Loaded>
    </KeepsUnsaved>
  );
});

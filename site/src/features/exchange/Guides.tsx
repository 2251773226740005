import type { ReactNode } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import type { getExchange } from '#shared/contract/exchange.ts';
import { usePage } from '#site/lib/island.tsx';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Facts } from '#site/ui/Section.tsx';
import { Tabs } from '#site/ui/Tabs.tsx';
import { Blocklists } from './Blocklists.tsx';

const TOOLS = ['taxii', 'misp', 'firewall', 'script'] as const;
const STEPS = [1, 2, 3];

export function Guides({ exchange }: { exchange: OutputOf<typeof getExchange> }): ReactNode {
  const { t } = usePage();
  const [view, setView] = useUrlState();
  const tool = oneOf(TOOLS, view.tool) ?? 'taxii';
  const { discoveryUrl, apiRootUrl, mispUrl, collections } = exchange;
  const titleOf = (name: string): string => t(`exchange.collections.${name}.title`);

  const values: Record<typeof tool, [name: string, value: string][]> = {
    taxii: [
      [t('exchange.values.apiRoot'), apiRootUrl],
      [t('exchange.values.discovery'), discoveryUrl],
      ...collections.map(({ name, id }): [string, string] => [t('exchange.values.id', { name: titleOf(name) }), id]),
    ],
    misp: [
      [t('exchange.values.feed'), mispUrl],
      [t('exchange.values.header'), `Authorization: ${t('exchange.values.key')}`],
    ],
    firewall: [],
    script: collections.map(({ name, url }) => [
      titleOf(name),
      `curl -f -H "Authorization: Bearer $RONDA_KEY" -O ${url}`,
    ]),
  };

  return (
    <Tabs
      tabs={TOOLS.map((value) => ({ value, label: t(`exchange.guides.${value}.tab`) }))}
      value={tool}
      onChange={(chosen) => setView({ tool: chosen })}
    >
      <ol className="exchange-steps">
        {STEPS.map((step) => (
          <li key={step}>{t(`exchange.guides.${tool}.${step}`)}</li>
        ))}
      </ol>
      {tool === 'firewall' ? (
        <Blocklists />
      ) : (
        <div className="card">
          <Facts facts={values[tool].map(([name, value]) => [name, <Indicator key={name} value={value} />])} />
        </div>
      )}
      <p className="muted">{t(`exchange.guides.${tool}.note`)}</p>
    </Tabs>
  );
}

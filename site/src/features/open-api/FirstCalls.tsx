import type { ReactNode } from 'react';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { usePage } from '#site/lib/island.tsx';
import { useLive } from '#site/lib/use-live.ts';
import { CodeBlock } from '#site/ui/CodeBlock.tsx';
import { Section } from '#site/ui/Section.tsx';

export function FirstCalls(): ReactNode {
  const { t } = usePage();
  const origin = useLive() ? location.origin : '';
  const calls = {
    poll: `curl -sS '${origin}${API_PREFIX}/findings/changes' \\\n  -H "Authorization: Bearer $RONDA_KEY"`,
    hibp: `curl -sS '${origin}/api/v3/subscribeddomains' \\\n  -H "hibp-api-key: $RONDA_KEY"`,
  };
  return (
    <Section title={t('openApi.first.title')} text={t('openApi.first.text')}>
      <div className="columns">
        {Object.entries(calls).map(([name, text]) => (
          <div key={name} className="card stack stack-tight">
            <h3>{t(`openApi.first.${name}`)}</h3>
            <p className="muted">{t(`openApi.first.${name}Text`)}</p>
            <CodeBlock label={t(`openApi.first.${name}`)} text={text} />
          </div>
        ))}
      </div>
    </Section>
  );
}

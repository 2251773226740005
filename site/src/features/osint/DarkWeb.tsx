import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { globalSearch } from '#shared/contract/search.ts';
import { call } from '#site/lib/api.ts';
import { askConsent } from '#site/lib/consent.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { FailingSources } from '#site/ui/Covered.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';
import type { PartProps } from './PartCard.tsx';

type Modules = OutputOf<typeof globalSearch>['modules'];

function Count({ query, answer }: PartProps & { answer: Modules[number] }): ReactNode {
  const { t, href } = usePage();
  const { module, askedType: type, total, outcome, outsideScope } = answer;
  const outside = outsideScope.reduce((sum, { count }) => sum + count, 0);
  return (
    <span className="inline">
      {total === 0 && <span className="muted">{t(`search.outcomes.${outcome}.title`)}</span>}
      {total + outside > 0 && (
        <a href={href(`/dashboard/dark-web?${new URLSearchParams({ module, type, query })}`)}>
          {[
            total > 0 && t('common.total', { count: total }),
            outside > 0 && t('osint.darkWeb.outside', { total: outside }),
          ]
            .filter(Boolean)
            .join(', ')}
        </a>
      )}
    </span>
  );
}

/** It costs a request, so it waits to be asked. */
export function DarkWeb({ query }: PartProps): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  const [modules, setModules] = useState<Modules>();

  async function search(): Promise<void> {
    if (await askConsent('globalSearch'))
      await run(async () => setModules((await call(globalSearch, { query, consent: true })).modules));
  }

  return (
    <div className="card">
      <Section title={t('osint.darkWeb.title')} text={t('osint.darkWeb.text')}>
        {modules ? (
          <>
            <FailingSources names={[...new Set(modules.flatMap(({ failingSources }) => failingSources))]} />
            <Facts
              facts={modules.map((answer) => [
                t(`modules.${answer.module}.title`),
                <Count key={answer.module} {...{ query, answer }} />,
              ])}
            />
          </>
        ) : (
          <div>
            <Button isPending={isPending} onClick={search}>
              {t('osint.darkWeb.submit')}
            </Button>
          </div>
        )}
      </Section>
    </div>
  );
}

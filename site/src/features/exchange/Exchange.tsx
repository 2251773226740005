import { type ReactNode, useEffect } from 'react';
import { getExchange } from '#shared/contract/exchange.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { Collections } from './Collections.tsx';
import { Guides } from './Guides.tsx';
import './exchange.css';

const REFRESH_WHILE_PREPARING = 3000;

export const Exchange = island(function Exchange(): ReactNode {
  const { t, can, href } = usePage();
  const resource = useResource(getExchange, {});
  const { data, reload } = resource;
  useEffect(() => {
    if (!data?.collections.some(({ isReady }) => !isReady)) return;
    const timer = setTimeout(reload, REFRESH_WHILE_PREPARING);
    return () => clearTimeout(timer);
  }, [data, reload]);

  return (
    <div className="stack stack-loose">
      <Notice action={can('keys.manage') && <a href={href('/dashboard/open-api')}>{t('exchange.makeKey')}</a>}>
        {t('exchange.needsKey')}
      </Notice>
      <Loaded resource={resource}>
        {(exchange) => (
          <>
            <Section title={t('exchange.holds.title')} text={t('exchange.holds.text')}>
              <Collections collections={exchange.collections} />
            </Section>
            <Section title={t('exchange.connect')}>
              <Guides exchange={exchange} />
            </Section>
          </>
        )}
      </Loaded>
    </div>
  );
});

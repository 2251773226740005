import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Need, standingNeeds } from '#shared/catalog/incidents.ts';
import type { Letter } from '#shared/contract/incident-notices.ts';
import { usePage } from '#site/lib/island.tsx';
import { oneOf } from '#site/lib/use-url-state.ts';
import { Notice } from '#site/ui/Notice.tsx';
import { Part } from '#site/ui/Section.tsx';

interface MissingProps {
  letter: Letter;
  restricted: number;
  onGo(place: { tab: string }): void;
}

/** What a notice still lacks, each with the way to where it is filled in. */
export function Missing({ letter: { sections }, restricted, onGo }: MissingProps): ReactNode {
  const { t, href, can } = usePage();
  const needs = [...new Set(sections.flatMap((section) => section.needs))];
  const toReview = sections.filter(({ warnings }) => warnings.length > 0).length;
  const wayTo = (need: Need): ReactNode =>
    oneOf(standingNeeds, need) ? (
      <a href={`${href('/dashboard/incidents')}?tab=profile`}>{t(`incidents.needs.${need}`)}</a>
    ) : (
      <button type="button" onClick={() => onGo({ tab: need === 'actions' ? 'timeline' : 'account' })}>
        {t(`incidents.needs.${need}`)}
      </button>
    );
  return (
    <section className="card stack" aria-label={t('incidents.missing')}>
      {needs.length === 0 ? (
        <p className="row row-fixed incident-complete">
          <CircleCheck /> {t('incidents.complete')}
        </p>
      ) : (
        <Part title={t('incidents.missing')}>
          <ul className="incident-missing">
            {needs.map((need) => (
              <li key={need}>{can('incidents.manage') ? wayTo(need) : t(`incidents.needs.${need}`)}</li>
            ))}
          </ul>
          <p className="hint">{t('incidents.missingHint')}</p>
        </Part>
      )}
      {toReview > 0 && <p className="incident-warning">{t('incidents.toReview', { count: toReview })}</p>}
      {restricted > 0 && <Notice isWarning>{t('incidents.restricted', { count: restricted })}</Notice>}
    </section>
  );
}

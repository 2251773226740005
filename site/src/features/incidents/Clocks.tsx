import type { ReactNode } from 'react';
import { type Duty, dutyRules } from '#shared/catalog/incidents.ts';
import { usePage } from '#site/lib/island.tsx';
import { Countdown } from '#site/ui/Countdown.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import type { IncidentProps } from './parts.tsx';

interface ClocksProps extends IncidentProps {
  /** The notice that is open below. */
  current: Duty | undefined;
  onOpen(duty: Duty): void;
}

export function Clocks({ incident, current, onOpen }: ClocksProps): ReactNode {
  const { t, time, href, can } = usePage();
  const { deadlines, missing, lacksHolidays, isSample } = incident;
  const readiness = (duty: Duty): string | undefined => {
    const count = missing.find((each) => each.duty === duty && each.locale === 'id')?.needs.length;
    if (count === undefined) return undefined;
    return count > 0 ? t('incidents.missingCount', { count }) : t('incidents.ready');
  };
  return (
    <section className="stack stack-tight" aria-label={t('incidents.deadlines')}>
      {deadlines.length === 0 && <Notice>{t('incidents.noClocks')}</Notice>}
      <div className="incident-clocks">
        {deadlines.map((deadline) => {
          const { duty, dueAt, sentAt, state } = deadline;
          return (
            <button
              key={duty}
              type="button"
              className="card"
              aria-current={duty === current}
              onClick={() => onOpen(duty)}
            >
              <span className="hint">{t(`incidents.regimes.${dutyRules[duty].regime}.title`)}</span>
              <strong>{t(`incidents.duties.${duty}.title`)}</strong>
              <Countdown deadline={deadline} />
              {state !== 'waived' && <span className="hint">{time(sentAt ?? dueAt)}</span>}
              <span className="hint">{readiness(duty)}</span>
            </button>
          );
        })}
      </div>
      {lacksHolidays && (
        <Notice
          isWarning
          action={
            can('incidents.manage') && (
              <a href={`${href('/dashboard/incidents')}?tab=profile`}>{t('incidents.listHolidays')}</a>
            )
          }
        >
          {t('incidents.lacksHolidays')}
        </Notice>
      )}
      <p className="hint">
        {t('incidents.notLegalAdvice')} {isSample && t('incidents.sampleNotice')}
      </p>
    </section>
  );
}

import type { z } from 'zod';
import { type Deadline, deadlineOf, withDeadlines } from '#core/incidents/deadlines.ts';
import type { IncidentNotice } from '#core/incidents/incidents.ts';
import { dayOf } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { accountParts, dutyRules, isTicking } from '#shared/catalog/incidents.ts';
import { locales } from '#shared/catalog/locales.ts';
import type { getIncidentNotice } from '#shared/contract/incident-notices.ts';
import type { getIncident } from '#shared/contract/incidents.ts';
import { affectedBy } from './affected.ts';
import type { Dossier } from './dossier.ts';
import { composeLetters, fingerprintOf } from './letters/compose.ts';
import { presentText } from './texts.ts';

function lacksHolidays({ profile, organisation }: Dossier, { duty, dueAt, dueReason }: Deadline): boolean {
  const year = dayOf(dueAt, organisation.timeZone).slice(0, 4);
  const countsWorkingDays = dutyRules[duty].unit === 'workingDays' && !dueReason;
  return countsWorkingDays && !profile.holidays.some(({ day }) => day.startsWith(year));
}

export async function presentIncident(db: Database, dossier: Dossier): Promise<z.input<typeof getIncident.output>> {
  const { incident, findings, findText } = dossier;
  const deadlines = (await withDeadlines(db, incident.organisationId, [incident]))[0]?.deadlines ?? [];
  const running = deadlines.filter(({ state }) => isTicking(state));
  return {
    ...incident.get(),
    deadlines,
    fromFindings: { ...affectedBy(findings.shown), findings: findings.shown.length, withheld: findings.withheld },
    account: accountParts.flatMap((part) =>
      locales.map((locale) => ({ ...presentText(findText(part, locale)), part, locale })),
    ),
    missing: running.flatMap(({ duty }) => {
      const letters = composeLetters(dossier, duty);
      return locales.map((locale) => ({
        duty,
        locale,
        needs: [...new Set(letters[locale].sections.flatMap(({ needs }) => needs))],
      }));
    }),
    lacksHolidays: running.some((deadline) => lacksHolidays(dossier, deadline)),
  };
}

export function presentNotice(dossier: Dossier, notice: IncidentNotice): z.input<typeof getIncidentNotice.output> {
  const { incident, profile, organisation, findings } = dossier;
  const { id, en } = notice.letters ?? composeLetters(dossier, notice.duty);
  return {
    ...deadlineOf(notice, incident, { ...profile, timeZone: organisation.timeZone }),
    letters: { id, en },
    fingerprint: fingerprintOf({ id, en }),
    restricted: notice.letters ? 0 : findings.restricted,
  };
}

import { type Finding, findings } from '#core/findings/findings.ts';
import { withInbox } from '#core/findings/inbox.ts';
import { incidents } from '#core/incidents/incidents.ts';
import { ANALYST, INFECTED_STAFF, LIVE_LOOKALIKE, story } from '#core/samples.ts';
import type { Feature } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { translator } from '#platform/i18n.ts';
import { HOUR } from '#platform/time.ts';
import { type EntryKind, regimes } from '#shared/catalog/incidents.ts';
import { locales } from '#shared/catalog/locales.ts';
import { openIncident } from './lifecycle.ts';
import { thisMinute } from './moments.ts';
import { partOf } from './own-incident.ts';
import { saveText } from './texts.ts';
import { entries } from './timeline.ts';

/** The cause and the rest are left out, to show what a notice says while facts are missing. */
const WRITTEN = ['description', 'systems', 'impact', 'recovery'] as const;
const STEPS: [name: string, kind: EntryKind, hoursAgo: number][] = [
  ['infected', 'event', story.laptopInfected * 24],
  ['offered', 'event', story.accessOffered * 24],
  ['checked', 'event', 5],
  ['reset', 'action', 3],
  ['twoFactor', 'action', 2],
];

/** The laptop, the offers that followed from it, and the site that waits for the customers. */
const isPartOfIt = ({ kind, subject }: Finding): boolean =>
  [INFECTED_STAFF, LIVE_LOOKALIKE].includes(subject) || kind === 'mention';

const hoursAgo = (hours: number): Date => new Date(thisMinute().getTime() - hours * HOUR);

export const samples: Feature['samples'] = {
  afterFindings: ({ db }, { organisationId }) =>
    withInbox(db, organisationId, async () => {
      const where = { organisationId, isSample: true };
      const linked = (await findings(db).findAll({ where })).filter(isPartOfIt);
      if (linked.length === 0 || (await incidents(db).count({ where })) > 0) return;
      const incident = await openIncident(db, {
        organisationId,
        title: 'Data nasabah diambil lewat akun VPN',
        knownAt: hoursAgo(5),
        regimes: [...regimes],
        findings: linked,
        actor: ANALYST.name,
      });
      await incident.update({ peopleCount: 4200, dataClasses: ['Names', 'Email addresses', 'Phone numbers'] });
      for (const locale of locales)
        for (const name of WRITTEN) {
          const text = translator(locale)(`letters.sample.${name}`);
          await saveText(db, incident, { name, locale, text, version: 0, basis: null, editor: 'Ronda' });
        }
      await entries(db).bulkCreate(
        STEPS.map(([name, kind, hours]) => ({
          ...partOf(incident),
          kind,
          happenedAt: hoursAgo(hours),
          text: Object.fromEntries(locales.map((locale) => [locale, translator(locale)(`letters.sample.${name}`)])),
          details: {},
        })),
      );
    }),
  async remove({ db }) {
    await incidents(db).destroy({ where: { organisationId: ANY_ORGANISATION, isSample: true } });
  },
};

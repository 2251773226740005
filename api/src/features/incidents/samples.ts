import { findings } from '#core/findings/findings.ts';
import { withInbox } from '#core/findings/inbox.ts';
import { incidents } from '#core/incidents/incidents.ts';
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
  ['checked', 'event', 4],
  ['reset', 'action', 3],
  ['twoFactor', 'action', 2],
];

const hoursAgo = (hours: number): Date => new Date(thisMinute().getTime() - hours * HOUR);

export const samples: Feature['samples'] = {
  afterFindings: ({ db }, { organisationId }) =>
    withInbox(db, organisationId, async () => {
      const where = { organisationId, isSample: true };
      const leaked = await findings(db).findAll({ where: { ...where, kind: 'leaked-credential' } });
      const onOwnSites = leaked.filter(({ reasons }) => reasons.some(({ code }) => code === 'own-site'));
      if (onOwnSites.length === 0 || (await incidents(db).count({ where })) > 0) return;
      const incident = await openIncident(db, {
        organisationId,
        title: 'Kredensial VPN dan internet banking bocor',
        knownAt: hoursAgo(5),
        regimes: [...regimes],
        findings: onOwnSites,
        actor: null,
      });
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

import { detections, patrols, patrolTargets } from '#core/patrols/patrols.ts';
import { SAMPLE_DOMAIN } from '#core/samples.ts';
import type { Feature } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { translator } from '#platform/i18n.ts';
import { DEFAULT_LOCALE } from '#shared/catalog/locales.ts';
import { readyMadeDetections } from '#shared/catalog/ready-made-detections.ts';

const everywhere = { organisationId: ANY_ORGANISATION };

/** Each names an invented victim, so that it matches nothing real. */
const SCHEDULERS = [
  ['gm', 'Mitra verifikasi NIK', 'dukcapilcontoh.example'],
  ['lm', 'Mitra bancassurance', 'asuransicontoh.example'],
  ['rm', 'Bank koresponden', 'bprcontoh.example'],
] as const;

export const patrolSamples: Feature['samples'] = {
  load: ({ db }, { organisationId }) =>
    db.transaction(async () => {
      const sample = { organisationId, isSample: true };
      if (await patrolTargets(db).count({ where: sample })) return;
      const t = translator(DEFAULT_LOCALE);
      const described = { ...sample, description: '', isImportant: false };
      const targets = [
        await patrolTargets(db).create({
          ...described,
          type: 'brand',
          name: 'Bank Contoh',
          category: 'Perusahaan',
          keywords: ['Bank Contoh'],
        }),
        await patrolTargets(db).create({
          ...described,
          type: 'domain',
          name: SAMPLE_DOMAIN,
          category: 'Perusahaan',
          keywords: [SAMPLE_DOMAIN],
          isImportant: true,
        }),
      ];
      const continuous = {
        ...{ ...sample, isImportant: false, signature: '', scheduledFrom: new Date(), requestedAt: new Date() },
        schedule: { every: 'continuous', at: '07:00', weekday: 1 },
      } as const;
      for (const key of ['data-for-sale', 'access-for-sale'] as const) {
        const [name, category] = [t(`patrol.readyMade.${key}.name`), t(`patrol.readyMade.${key}.category`)];
        const detection = await detections(db).create({ ...described, ...readyMadeDetections[key], name, category });
        await patrols(db).create({
          ...{ ...continuous, kind: 'patrol', name: `Bank Contoh: ${name}`, detectionId: detection.id },
          targetIds: targets.map(({ id }) => id),
        });
      }
      for (const [kind, name, query] of SCHEDULERS)
        await patrols(db).create({ ...continuous, kind, name, targetIds: [], search: { type: 'domain', query } });
    }),

  /** A sample target or detection that someone's own patrol uses becomes theirs. */
  remove: ({ db }) =>
    db.transaction(async () => {
      const where = { ...everywhere, isSample: true };
      await patrols(db).destroy({ where });
      const own = await patrols(db).findAll({ where: everywhere });
      await patrolTargets(db).update(
        { isSample: false },
        { where: { ...where, id: own.flatMap(({ targetIds }) => targetIds) } },
      );
      await detections(db).update(
        { isSample: false },
        { where: { ...where, id: own.flatMap(({ detectionId }) => detectionId ?? []) } },
      );
      await patrolTargets(db).destroy({ where });
      await detections(db).destroy({ where });
    }),
};

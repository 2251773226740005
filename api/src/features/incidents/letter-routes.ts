import { requirePermission } from '#core/access/require-permission.ts';
import { nameOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { invalidField } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import { downloadNotice, getIncidentNotice, saveNoticeSection } from '#shared/contract/incident-notices.ts';
import { loadDossier } from './dossier.ts';
import { basisOf, composeLetters } from './letters/compose.ts';
import { outlineOf } from './letters/outlines.ts';
import { printLetter } from './letters/pdf.ts';
import { ownIncident, withIncident } from './own-incident.ts';
import { noticeOf, requireUnsent } from './own-notice.ts';
import { presentNotice } from './present.ts';
import { loadTexts, saveText } from './texts.ts';

export const letterRoutes: Route[] = [
  route(getIncidentNotice, async ({ context, input: { id, duty }, member }) => {
    const incident = await ownIncident(context.db, member, id);
    return presentNotice(await loadDossier(context, member, incident), await noticeOf(context.db, incident, duty));
  }),

  route(saveNoticeSection, ({ context, input: { id, duty, section, ...change }, member }) =>
    withIncident(context.db, member, id, async (incident) => {
      const { db } = context;
      const notice = await noticeOf(db, incident, duty);
      requireUnsent(notice);
      if (!outlineOf(duty).includes(section)) throw invalidField('section', 'validation.invalidFormat');
      const dossier = await loadDossier(context, member, incident);
      await saveText(db, incident, {
        ...change,
        name: `${duty}/${section}`,
        basis: basisOf(dossier, duty, section, change.locale),
        editor: nameOf(member.user),
      });
      await recordActivity(db, member, 'incidentTextSaved', { id, duty });
      return presentNotice({ ...dossier, findText: await loadTexts(db, incident) }, notice);
    }),
  ),

  route(downloadNotice, async ({ context, input: { id, duty, locale }, member }) => {
    requirePermission(member, 'findings.view');
    const { db } = context;
    const incident = await ownIncident(db, member, id);
    const { letters: sent } = await noticeOf(db, incident, duty);
    const dossier = await loadDossier(context, member, incident);
    const content = await printLetter({
      letter: (sent ?? composeLetters(dossier, duty))[locale],
      locale,
      sender: sent?.sender ?? { name: member.organisation.name, address: dossier.profile.address },
      isSample: incident.isSample,
      isSent: sent !== null,
    });
    await recordActivity(db, member, 'incidentNoticeDownloaded', { id, duty });
    return { name: `INS-${id}-${duty}-${locale}.pdf`, contentType: 'application/pdf', content };
  }),
];

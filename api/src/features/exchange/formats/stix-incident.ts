import type { PresentedFinding } from '#core/findings/present.ts';
import { translator } from '#platform/i18n.ts';
import { headlineOf, reasonsOf } from '#shared/catalog/finding-words.ts';
import { localePath } from '#shared/catalog/locales.ts';
import type { Entry } from '../journal/journal.ts';
import { commonProperties, creditsOf, type StixObject, TLP_AMBER } from './stix-common.ts';

export interface IncidentFields {
  name: string;
  description: string;
  labels: string[];
  external_references: object[];
}

/** In English for every reader, since one version of an object cannot say two things. */
export function incidentFields(finding: PresentedFinding, publicUrl: string): IncidentFields {
  const t = translator('en');
  const { id, kind, severity, status, subject, evidence, sources, isSample, happenedAt } = finding;
  const facts = { subject, site: evidence.site, group: evidence.group, happenedAt: happenedAt.toISOString() };
  const lines = Object.entries(facts).flatMap(([name, value]) =>
    value ? `${t(`findings.fields.${name}`)}: ${value}` : [],
  );
  const url = `${publicUrl}${localePath('en', '/dashboard/findings')}?id=${id}`;
  return {
    name: headlineOf(finding, t),
    description: [...reasonsOf(finding, t), ...lines].join('\n'),
    labels: [`kind:${kind}`, `severity:${severity}`, `status:${status}`, ...(isSample ? ['sample'] : [])],
    external_references: [
      { source_name: 'Ronda', external_id: String(id), url },
      ...(evidence.cve ? [{ source_name: 'cve', external_id: evidence.cve }] : []),
      ...creditsOf(sources),
    ],
  };
}

/** Without fields it is a withdrawal, which says nothing of what was found. */
export function stixIncident(entry: Entry, fields?: IncidentFields): StixObject {
  return {
    ...commonProperties('incident', entry),
    lang: 'en',
    ...(fields ?? { name: 'Withdrawn finding' }),
    object_marking_refs: [TLP_AMBER],
  };
}

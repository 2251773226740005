import type { PresentedFinding } from '#core/findings/present.ts';
import { translator } from '#platform/i18n.ts';
import { headlineOf, reasonsOf } from '#shared/catalog/finding-words.ts';
import { localePath } from '#shared/catalog/locales.ts';
import type { Entry } from '../journal/journal.ts';
import { commonProperties, creditsOf, type StixObject, TLP_AMBER, timestampOf } from './stix-common.ts';

export interface ReportFields {
  name: string;
  description: string;
  published: string;
  labels: string[];
  external_references: object[];
}

/** In English for every reader, since one version of an object cannot say two things. */
export function reportFields(finding: PresentedFinding, publicUrl: string): ReportFields {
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
    published: finding.createdAt.toISOString(),
    labels: [`kind:${kind}`, `severity:${severity}`, `status:${status}`, ...(isSample ? ['sample'] : [])],
    external_references: [
      { source_name: 'Ronda', external_id: String(id), url },
      ...(evidence.cve ? [{ source_name: 'cve', external_id: evidence.cve }] : []),
      ...creditsOf(sources),
    ],
  };
}

export function stixIdentity(entry: Entry<{ name?: string }>): StixObject {
  return { ...commonProperties('identity', entry), name: entry.content.name, identity_class: 'organization' };
}

/**
 * A report on the organisation. An `incident` would claim more than is known, and the standard's schema for a bundle
 * admits none. Without fields it is a withdrawal, which says nothing of what was found.
 */
export function stixReport(entry: Entry, identity: Entry, fields?: ReportFields): StixObject {
  return {
    ...commonProperties('report', entry),
    lang: 'en',
    ...(fields ?? { name: 'Withdrawn finding', published: timestampOf(entry.createdAt) }),
    report_types: ['threat-report'],
    object_refs: [`identity--${identity.uuid}`],
    object_marking_refs: [TLP_AMBER],
  };
}

import { translator } from '#platform/i18n.ts';
import type { MailContent } from '#platform/mail/render.ts';
import { headlineOf, reasonsOf } from '#shared/catalog/finding-words.ts';
import { formatDate, type Locale, localePath } from '#shared/catalog/locales.ts';

import type { PresentedFinding } from '../findings/present.ts';
import type { Notice, NoticePart } from './notice.ts';

export type NoticeMessage = MailContent & Required<Pick<MailContent, 'action'>>;

/** A notice as plain strings, for mail and for chat. */
export function noticeMessage(
  { purpose, organisation, fresh, earlier }: Notice,
  locale: Locale,
  isMember = false,
): NoticeMessage {
  const t = translator(locale);

  function lineFor(finding: PresentedFinding): string {
    const { severity, sources, happenedAt, isSample } = finding;
    const labels = [t(`findings.severity.${severity}`), ...(isSample ? [t('common.sample')] : [])];
    return t('mail.findings.line', {
      labels: labels.join(', '),
      headline: headlineOf(finding, t),
      reasons: reasonsOf(finding, t, locale).join(' '),
      sources: sources.map(({ name, url }) => (url ? `${name} (${url})` : name)).join(', '),
      date: formatDate(happenedAt, locale, organisation.timeZone),
    });
  }

  function sectionFor(name: 'fresh' | 'earlier', { count, named }: NoticePart): MailContent['sections'] {
    if (count === 0) return [];
    const more = count > named.length ? [t('mail.findings.more', { count: count - named.length })] : [];
    const heading = t(`mail.findings.${name}`, { count });
    return [{ heading, text: t(`mail.findings.${name}Text`), items: [...named.map(lineFor), ...more] }];
  }

  const values = { count: fresh.count || earlier.count, organisation: organisation.name };
  const news = t(fresh.count > 0 ? 'mail.findings.subject' : 'mail.findings.summarySubject', values);
  const subject = { alert: news, digest: t('mail.findings.digest', { news }), test: t('mail.test.subject') }[purpose];
  const named = [...fresh.named, ...earlier.named];
  const isAllSample = named.length > 0 && named.every((finding) => finding.isSample);
  return {
    locale,
    subject: `[Ronda] ${isAllSample ? `(${t('common.sample')}) ` : ''}${subject}`,
    sections:
      purpose === 'test'
        ? [{ text: t('mail.findings.test', values) }]
        : [...sectionFor('fresh', fresh), ...sectionFor('earlier', earlier)],
    action: { label: t('mail.findings.open'), path: localePath(locale, '/dashboard/findings') },
    footer: t(isMember ? 'mail.findings.footer' : 'mail.findings.channelFooter', values),
  };
}

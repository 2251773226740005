// A finding in words, the same on screen, in mail and in chat.
import type { Finding } from '../contract/findings.ts';
import { defang } from '../indicators/defang.ts';
import { formatIfDay, type Locale, type Translate } from './locales.ts';

const ADDRESS = /^[\p{L}\p{N}_.+'-]+@[\w.-]+$/u;
const ABOUT_OWN_DOMAIN = ['staff-address', 'own-site', 'domain-named'];
const STEPS = [1, 2, 3];
/** The first of these that a finding has chooses its checklist. Otherwise its kind does. */
const CHECKLISTS_BY_REASON: [reason: string, checklist: string][] = [
  ['customer-address', 'customer'],
  ['infected-device', 'stealer-log'],
  ['scheduler-match', 'leak-claim'],
];

/** Criminals choose names and logins, so only a plain email address is left as it is. */
export function headlineOf(
  { kind, subject, evidence }: Pick<Finding, 'kind' | 'subject' | 'evidence'>,
  t: Translate,
): string {
  return t(`findings.headline.${kind}`, {
    subject: evidence.login && ADDRESS.test(subject) ? subject : defang(subject),
    group: defang(evidence.group ?? ''),
    product: evidence.product ?? '',
    about: defang(evidence.about ?? ''),
  });
}

/**
 * Mail and chat programs turn addresses into links, so only the organisation's own are left as they are.
 * Without a locale, as in exports, a day stays in ISO form.
 */
export function reasonsOf({ reasons }: Pick<Finding, 'reasons'>, t: Translate, locale?: Locale): string[] {
  return reasons.map(({ code, value = '' }) => {
    const text = locale ? formatIfDay(value, locale) : value;
    return t(`findings.reasons.${code}`, { value: ABOUT_OWN_DOMAIN.includes(code) ? text : defang(text) });
  });
}

/** The names of the steps that deal with a finding. Each has the message `findings.advice.<name>`. */
export function checklistOf({ kind, reasons }: Pick<Finding, 'kind' | 'reasons'>): string[] {
  const has = (wanted: string): boolean => reasons.some(({ code }) => code === wanted);
  const [, name = kind] = CHECKLISTS_BY_REASON.find(([reason]) => has(reason)) ?? [];
  return STEPS.map((step) => `${name}.${step}`);
}

const slugOf = (name: string): string => name.toLowerCase().replace(/\W+/g, '-');

/** A kind of leaked data. A name that has no translation is given as its source wrote it. */
export const dataClassName = (name: string, t: Translate): string =>
  t(`dataClasses.${slugOf(name)}`, { defaultValue: '{{name}}', name });

/** A CVE's status or a reference's tag, which NVD and the CVE List give in English. */
export const cveTerm = (name: string, t: Translate): string =>
  t(`cve.terms.${slugOf(name)}`, { defaultValue: '{{name}}', name });

/** A source's title or licence. Only those that are plain English words, and no one's name, have a translation. */
export const sourceWords = (name: string, t: Translate): string =>
  t(`sources.names.${slugOf(name)}`, { defaultValue: '{{name}}', name });

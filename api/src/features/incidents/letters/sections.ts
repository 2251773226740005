import { dayOf } from '#platform/days.ts';
import { dataClassName } from '#shared/catalog/finding-words.ts';
import { type Duty, duties, type LetterSection } from '#shared/catalog/incidents.ts';
import { affectedBy } from '../affected.ts';
import type { Dossier } from '../dossier.ts';
import type { Entry } from '../timeline.ts';
import { longDay, type Pen } from './pen.ts';

type Writer = (pen: Pen, dossier: Dossier, duty: Duty) => string;

/** Advice that only some kinds of data call for. */
const ADVICE: [name: string, dataClass: RegExp][] = [
  ['password', /password|\bpins?\b|auth token|security question/i],
  ['money', /bank|credit card|payment|balance|rekening|kartu/i],
  ['identity', /\bids\b|passport|social security|\b(nik|ktp|npwp)\b/i],
];

const lines = (...all: (string | false)[]): string => all.filter(Boolean).join('\n');
const listed = (items: string[]): string => lines(...items.map((item) => `- ${item.replace(/\s*\n\s*/g, ' ')}`));
const wordsOf = (pen: Pen, { text }: Entry): string => pen.inLanguage((locale) => text[locale]);

const dataClassesOf = ({ incident, findings }: Dossier): string[] =>
  incident.dataClasses ?? affectedBy(findings.passable).dataClasses;

const began: Writer = (pen, { incident: { occurredOn } }) =>
  occurredOn ? longDay(occurredOn, pen.locale) : pen.blank('occurredOn');

/** Whether another of the incident's notices has gone out. */
function sendingOf(pen: Pen, { notices }: Dossier, duty: Duty, key: string): string {
  const { sentAt, sending, waivedReason } = notices.find((notice) => notice.duty === duty) ?? {};
  if (!sentAt || !sending) return pen.say(`${key}.${waivedReason ? 'waived' : 'pending'}`);
  const sent = pen.say(`${key}.sent`, { time: pen.time(sentAt), way: pen.say(`ways.${sending.way}`) });
  return lines(sent, sending.reference && pen.say('reference', { reference: sending.reference }));
}

/** Each section as the facts give it. None names a person who is affected, or a source. */
export const writers: Record<LetterSection, Writer> = {
  number: (_, { incident: { id, knownAt }, organisation }, duty) =>
    `INS-${id}.${duties.indexOf(duty) + 1}/${dayOf(knownAt, organisation.timeZone).slice(0, 4)}`,

  subject: (pen, _, duty) => pen.say(`duties.${duty}.subject`),

  recipient(pen, { profile, organisation }, duty) {
    const ojk = profile.ojkOffice || pen.say('ojk');
    const to: Record<Duty, string> = {
      'pdp-people': pen.say('everyone', { organisation: organisation.name }),
      'pdp-authority': profile.pdpAuthority || pen.blank('pdpAuthority'),
      bssn: profile.sectorCsirt || pen.blank('sectorCsirt'),
      'ojk-initial': ojk,
      'ojk-report': ojk,
    };
    return pen.say('to', { recipient: to[duty] });
  },

  opening: (pen, { organisation }, duty) => pen.say(`duties.${duty}.opening`, { organisation: organisation.name }),

  reporter: (pen, { organisation, profile }) => lines(organisation.name, profile.address || pen.blank('address')),

  description(pen, { findings }, duty) {
    const byKind = Map.groupBy(findings.passable, ({ kind }) => kind);
    if (duty === 'pdp-people' || byKind.size === 0) return pen.account('description');
    const seen = [...byKind].map(([kind, { length: count }]) =>
      pen.say('findingsOfKind', { kind: pen.t(`findings.kind.${kind}`), count }),
    );
    const hasClaim = findings.passable.some(({ kind }) => kind.endsWith('-claim'));
    return `${pen.account('description')}\n\n${lines(pen.say('findings'), listed(seen), hasClaim && pen.say('claim'))}`;
  },

  systems: (pen) => pen.account('systems'),

  data(pen, dossier) {
    const names = dataClassesOf(dossier).map((name) => dataClassName(name, pen.t));
    return names.length > 0 ? listed(names) : pen.blank('dataClasses');
  },

  people(pen, { incident: { peopleCount }, findings }) {
    if (peopleCount !== null) return pen.say('peopleCounted', { count: peopleCount });
    const { people: count } = affectedBy(findings.passable);
    return count > 0 ? pen.say('peopleAtLeast', { count }) : pen.blank('peopleCount');
  },

  when: (pen, dossier, duty) =>
    pen.say('when', { began: began(pen, dossier, duty), known: pen.time(dossier.incident.knownAt) }),

  chronology(pen, dossier, duty) {
    const steps = [
      { at: dossier.incident.knownAt, words: pen.say('becameKnown') },
      ...dossier.entries
        .filter(({ kind }) => kind === 'event')
        .map((entry) => ({ at: entry.happenedAt, words: wordsOf(pen, entry) })),
    ].sort((a, b) => a.at.getTime() - b.at.getTime());
    return lines(
      pen.say('began', { began: began(pen, dossier, duty) }),
      listed(steps.map(({ at, words }) => `${pen.time(at)}: ${words}`)),
    );
  },

  cause: (pen) => pen.account('cause'),

  impact(pen, dossier, duty) {
    if (dataClassesOf(dossier).length === 0) return pen.account('impact');
    const count = dossier.incident.peopleCount ?? affectedBy(dossier.findings.passable).people;
    const data = lines(
      pen.say('dataExposed'),
      writers.data(pen, dossier, duty),
      count > 0 && writers.people(pen, dossier, duty),
    );
    return `${pen.account('impact')}\n\n${data}`;
  },

  handling(pen, { entries }, duty) {
    const actions = entries
      .filter(({ kind }) => kind === 'action')
      .map((entry) => (duty === 'pdp-people' ? '' : `${pen.time(entry.happenedAt)}: `) + wordsOf(pen, entry));
    return actions.length > 0 ? listed(actions) : pen.blank('actions');
  },

  recovery: (pen) => pen.account('recovery'),

  prevention: (pen) => pen.account('prevention'),

  advice(pen, dossier) {
    const exposed = dataClassesOf(dossier);
    const particular = ADVICE.filter(([, pattern]) => exposed.some((name) => pattern.test(name))).map(([name]) => name);
    return listed([...particular, 'fraud', 'report'].map((name) => pen.say(`advice.${name}`)));
  },

  peopleTold: (pen, dossier) => sendingOf(pen, dossier, 'pdp-people', 'peopleTold'),

  firstNotice: (pen, dossier) => sendingOf(pen, dossier, 'ojk-initial', 'firstNotice'),

  contact: (pen, { profile: { officerName, officerEmail, officerPhone } }) =>
    lines(
      pen.say('officer', { name: officerName || pen.blank('officerName') }),
      officerEmail && pen.say('email', { email: officerEmail }),
      officerPhone && pen.say('phone', { phone: officerPhone }),
      !officerEmail && !officerPhone && pen.blank('officerContact'),
    ),

  closing: (pen, _, duty) => pen.say(duty === 'pdp-people' ? 'closingToPeople' : 'closing'),

  signature: (pen, { organisation, profile }) =>
    lines(
      pen.say('signature', { organisation: organisation.name, name: profile.signerName || pen.blank('signer') }),
      profile.signerTitle,
    ),

  copy: (pen) => pen.say('copy'),
};

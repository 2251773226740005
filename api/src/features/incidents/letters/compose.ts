import { digest } from '#platform/crypto/tokens.ts';
import { dayOf } from '#platform/days.ts';
import { type Duty, type LetterSection, needs } from '#shared/catalog/incidents.ts';
import { type Locale, locales } from '#shared/catalog/locales.ts';
import type { Letter } from '#shared/contract/incident-notices.ts';
import type { Dossier } from '../dossier.ts';
import { presentText } from '../texts.ts';
import { bodies, outlineOf } from './outlines.ts';
import { otherThan, Pen } from './pen.ts';
import { writers } from './sections.ts';

export type Letters = Record<Locale, Letter>;
type Section = Letter['sections'][number];

/** What an edit is remembered as having replaced. */
export const basisOf = (dossier: Dossier, duty: Duty, name: LetterSection, locale: Locale): string =>
  digest(writers[name](new Pen(dossier, locale), dossier, duty));

function sectionOf(dossier: Dossier, duty: Duty, name: LetterSection, locale: Locale): Section {
  const pen = new Pen(dossier, locale);
  const draft = writers[name](pen, dossier, duty);
  const edit = dossier.findText(`${duty}/${name}`, locale);
  const text = edit?.text ?? draft;

  const warnings: Section['warnings'] = [];
  if (edit?.text && edit.basis !== digest(draft)) warnings.push('outdated');
  if (!edit?.text && pen.hasBorrowed) warnings.push('untranslated');
  if (!edit?.text && dossier.findText(`${duty}/${name}`, otherThan(locale))?.text) warnings.push('editedElsewhere');

  const headings = duty === 'pdp-people' ? 'headingsToPeople' : 'headings';
  return {
    ...presentText(edit),
    name,
    text,
    heading: bodies[duty].includes(name) ? pen.say(`${headings}.${name}`) : null,
    draft: edit?.text ? draft : null,
    needs: needs.filter((need) => text.includes(pen.blank(need))),
    warnings,
  };
}

/** A section follows the facts until someone writes their own, which then stays whatever the facts do. */
export function composeLetters(dossier: Dossier, duty: Duty, datedAt = new Date()): Letters {
  const letterIn = (locale: Locale): Letter => ({
    day: dayOf(datedAt, dossier.organisation.timeZone),
    sections: outlineOf(duty).map((name) => sectionOf(dossier, duty, name, locale)),
  });
  return { id: letterIn('id'), en: letterIn('en') };
}

/** Only the words and what they lacked are kept. */
export function frozen(letters: Letters): Letters {
  const plain = ({ day, sections }: Letter): Letter => ({
    day,
    sections: sections.map((section) => ({ ...section, draft: null, warnings: [] })),
  });
  return { id: plain(letters.id), en: plain(letters.en) };
}

export const fingerprintOf = (letters: Letters): string =>
  digest(locales.map((locale) => letters[locale].sections.map(({ text }) => text)));

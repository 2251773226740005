import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import i18next from 'i18next';
import { type Locale, locales, type Translate } from '#shared/catalog/locales.ts';
import { MESSAGE_FOLDERS, type Messages, messagesOfFiles } from '#shared/catalog/messages.ts';

const PROJECT = path.join(import.meta.dirname, '../../..');

export function readMessages(locale: Locale): Messages {
  const files = globSync(`${MESSAGE_FOLDERS}/${locale}/*.json`, { cwd: PROJECT });
  return messagesOfFiles(
    files.map((file) => [path.basename(file), JSON.parse(readFileSync(path.join(PROJECT, file), 'utf8'))]),
  );
}

const messages = i18next.createInstance();
await messages.init({
  resources: Object.fromEntries(locales.map((locale) => [locale, { translation: readMessages(locale) }])),
  nsSeparator: false,
  // Messages are plain text; whatever puts them in HTML escapes them.
  interpolation: { escapeValue: false },
});

export function translator(locale: Locale): Translate {
  const fixed = messages.getFixedT(locale);
  return (key, values = {}) => fixed(key, values);
}

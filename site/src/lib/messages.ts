import type { BackendModule } from 'i18next';
import type { Locale } from '#shared/catalog/locales.ts';
import { type Messages, messagesOfFiles } from '#shared/catalog/messages.ts';
import type { Words } from './public-island.tsx';

// Vite takes only a literal, so this repeats `MESSAGE_FOLDERS`.
const files = import.meta.glob<Messages>(
  ['../../../content/locales/*/*.json', '../../../api/src/{sources,core/watches}/*/locales/*/*.json', '!**/mail.json'],
  {
    eager: true,
    import: 'default',
  },
);

function messagesOf(locale: string): Messages {
  return messagesOfFiles(
    Object.entries(files).flatMap(([path, messages]): [string, Messages][] => {
      const [folder, name = ''] = path.split('/').slice(-2);
      return folder === locale ? [[name, messages]] : [];
    }),
  );
}

function flatten(messages: Messages, prefix = ''): [key: string, text: string][] {
  return Object.entries(messages).flatMap(([name, value]): [string, string][] =>
    typeof value === 'string' ? [[prefix + name, value]] : flatten(value, `${prefix}${name}.`),
  );
}

/** The `words` prop of a public island: the messages whose keys start with one of `starts`. */
export function wordsFor(locale: Locale, starts: string[]): Words {
  const wanted = flatten(messagesOf(locale)).filter(([key]) => starts.some((start) => key.startsWith(start)));
  return { locale, messages: Object.fromEntries(wanted) };
}

export const bundledMessages: BackendModule = {
  type: 'backend',
  init: () => {},
  read: (locale, _namespace, done) => done(null, messagesOf(locale)),
};

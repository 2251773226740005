import type { BackendModule } from 'i18next';

const files = import.meta.glob<object>(['../../../content/locales/*/*.json', '!**/mail.json'], {
  eager: true,
  import: 'default',
});

/** A file's name is the first part of its keys: `search.json` holds `search.title`. */
function messagesOf(locale: string): Record<string, object> {
  const entries = Object.entries(files).flatMap(([path, messages]) => {
    const [, folder, name] = /(\w+)\/([\w-]+)\.json$/.exec(path) ?? [];
    return folder === locale ? [[name, messages]] : [];
  });
  return Object.fromEntries(entries);
}

export const bundledMessages: BackendModule = {
  type: 'backend',
  init: () => {},
  read: (locale, _namespace, done) => done(null, messagesOf(locale)),
};

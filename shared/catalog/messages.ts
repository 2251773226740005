export interface Messages {
  [name: string]: string | Messages;
}

function merged(first: Messages, second: Messages): Messages {
  const all = { ...first };
  for (const [name, value] of Object.entries(second)) {
    const known = all[name];
    all[name] = typeof known === 'object' && typeof value === 'object' ? merged(known, value) : value;
  }
  return all;
}

/** The folders that have a `locales/<language>/`: the product's own, each source's and each watch's. */
export const MESSAGE_FOLDERS = '{content,api/src/sources/*,api/src/core/watches/*}/locales';

/** A file's name is the first part of its keys: every `findings.json` holds `findings.…`. */
export function messagesOfFiles(files: [name: string, messages: Messages][]): Messages {
  return files.reduce((all, [name, messages]) => merged(all, { [name.replace(/\.json$/, '')]: messages }), {});
}

const COLUMN_NAMES = {
  url: /^(url|host|site|situs)$/,
  login: /^(alamat |user ?)?(e-?mail|mail|surel|login|user ?(name|id)?|nama pengguna)( ?address)?$/,
  password: /^(user ?)?(pass(word|wd)?|pwd|(kata )?sandi|hash)( ?hash)?$/,
};
const USABLE_LAYOUTS = ['login password', 'url login password', 'login password url'];

/**
 * Tells whether a line names columns, and whether they are a combo list's. In any other table the
 * further columns would be read, unnoticed, as part of the password.
 */
export function readHeader(line: string): 'usable' | 'other' | undefined {
  if (/[@/]|[:;|\t]\d/.test(line)) return undefined;
  const kinds = line
    .toLowerCase()
    .replaceAll('_', ' ')
    .split(/\s*[:;|\t]\s*/)
    .filter(Boolean)
    .map((name) => Object.entries(COLUMN_NAMES).find(([, pattern]) => pattern.test(name))?.[0] ?? 'other');
  if (!kinds.includes('login') || !kinds.includes('password')) return undefined;
  return USABLE_LAYOUTS.includes(kinds.join(' ')) ? 'usable' : 'other';
}

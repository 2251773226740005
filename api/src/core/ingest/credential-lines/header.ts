import { secretNamed } from './password-column.ts';

const COLUMN_NAMES = {
  url: /^(url|host|site|situs)$/,
  login: /^(alamat |user ?)?(e-?mail|mail|surel|login|user ?(name|id)?|nama pengguna)( ?address)?$/,
  password: /^((user|hashed|encrypted) ?)?(pass(word|wd)?|pwd?|(kata )?sandi|hash)( ?hash)?$/,
};
const USABLE_LAYOUTS = ['login password', 'url login password', 'login password url'];

export type ColumnKind = keyof typeof COLUMN_NAMES | 'other';
const NAMED_KINDS = Object.keys(COLUMN_NAMES) as (keyof typeof COLUMN_NAMES)[];

export function columnKind(name: string): ColumnKind {
  const plain = name.toLowerCase().replaceAll('_', ' ');
  return NAMED_KINDS.find((kind) => COLUMN_NAMES[kind].test(plain)) ?? 'other';
}

/** Knows more names than `columnKind`, which must not take the line `user:mypassword` for a header. */
export function tableColumnKind(name: string): ColumnKind {
  return !name.includes(' ') && secretNamed(name) ? 'password' : columnKind(name);
}

/** Under `name|email|city`, what follows an address is no password. */
export function isHeaderWithoutPassword(line: string): boolean {
  if (line.length > 512 || /[@:\d]/.test(line)) return false;
  const kinds = line.split(/[;|,\t]/).map((name) => tableColumnKind(name.trim()));
  return kinds.length > 1 && kinds.includes('login') && !kinds.includes('password');
}

/**
 * Tells whether a line names columns, and whether they are a combo list's. In any other table the
 * further columns would be read, unnoticed, as part of the password.
 */
export function readHeader(line: string): 'usable' | 'other' | undefined {
  if (/[@/]|[:;|\t]\d/.test(line)) return undefined;
  const kinds = line
    .split(/[:;|\t]/)
    .map((name) => name.trim())
    .filter(Boolean)
    .map(columnKind);
  if (!kinds.includes('login') || !kinds.includes('password')) return undefined;
  return USABLE_LAYOUTS.includes(kinds.join(' ')) ? 'usable' : 'other';
}

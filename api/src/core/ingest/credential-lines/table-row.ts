import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import { type Edit, isDistinctive, looksLikePassword } from '#shared/indicators/secrets.ts';
import type { Credential } from '../../intel/credential.ts';
import { credentialInText, maskedLogin, siteOf } from './found.ts';
import type { ColumnKind } from './header.ts';
import { secretKindOf } from './secret-kind.ts';

/** `text` is the value, unescaped; `start` and `end` lie inside any quotes. */
export type Cell = Edit;

/** A user name or an order's code can look like a password too, so all are hidden and only a clear one is taken. */
function takeUnnamed(cells: Cell[], found: Credential[]): Edit[] {
  const address = cells.find(({ text }) => normaliseEmail(text));
  if (!address) return [];
  const secrets = cells.filter(({ text }) => looksLikePassword(text));
  const next = cells[cells.indexOf(address) + 1];
  const [secret, another] =
    next && secrets.includes(next) ? [next] : secrets.filter(({ text }) => /[^a-z\d._-]/.test(text));
  const isClear = secret && !another && !/^[A-Z\d]+$/.test(secret.text);
  const credential = isClear && credentialInText(address.text, secret.text);
  if (credential) found.push(credential);
  return cells.flatMap((cell) => {
    if (secrets.includes(cell)) return { ...cell, text: PASSWORD_MASK };
    return credential && cell === address ? { ...cell, text: maskedLogin(cell.text) } : [];
  });
}

/** With no password column, an email address and a hash are a credential. `isSure` says that this is a row, not prose. */
export function takeRow(cells: Cell[], columns: ColumnKind[], found: Credential[], isSure: boolean): Edit[] {
  const named = (kind: ColumnKind): Cell[] => cells.filter((_cell, index) => columns[index] === kind);
  const secrets = columns.includes('password')
    ? named('password')
    : cells.filter(({ text }) => secretKindOf(text) !== 'plaintext');
  const secret = secrets.find(({ text }) => text !== '');
  if (!secret) return columns.length === 0 ? takeUnnamed(cells, found) : [];
  const email = [...named('login'), ...cells].find((cell) => !secrets.includes(cell) && normaliseEmail(cell.text));
  const login = email ?? (isSure || isDistinctive(secret.text) ? named('login')[0] : undefined);
  const [url] = named('url');
  const credential = login && credentialInText(login.text, secret.text, url?.text);
  if (credential) found.push(credential);
  else if (!isSure || !columns.includes('password')) return [];

  return cells.flatMap((cell, index) => {
    if (/^(NULL|\\N|-*|•.*)$/.test(cell.text)) return [];
    if (secrets.includes(cell)) return { ...cell, text: PASSWORD_MASK };
    if (credential && (cell === login || columns[index] === 'login')) return { ...cell, text: maskedLogin(cell.text) };
    return credential && cell === url ? { ...cell, text: siteOf(credential) ?? cell.text } : [];
  });
}

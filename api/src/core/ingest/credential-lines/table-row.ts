import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import { type Edit, isDistinctive } from '#shared/indicators/secrets.ts';
import type { Credential } from '../../intel/credential.ts';
import { credentialOf, maskedLogin, siteOf } from './found.ts';
import type { ColumnKind } from './header.ts';
import { secretKindOf } from './secret-kind.ts';

/** `text` is the value, unescaped; `start` and `end` lie inside any quotes. */
export type Cell = Edit;

/** Without columns, only an email address with a hash is a credential. `isSure` says that this is a row, not prose. */
export function takeRow(cells: Cell[], columns: ColumnKind[], found: Credential[], isSure: boolean): Edit[] {
  const named = (kind: ColumnKind): Cell[] => cells.filter((_cell, index) => columns[index] === kind);
  const secrets = columns.includes('password')
    ? named('password')
    : cells.filter(({ text }) => secretKindOf(text) !== 'plaintext');
  const secret = secrets.find(({ text }) => text !== '');
  if (!secret) return [];
  const email = [...named('login'), ...cells].find((cell) => !secrets.includes(cell) && normaliseEmail(cell.text));
  const login = email ?? (isSure || isDistinctive(secret.text) ? named('login')[0] : undefined);
  const [url] = named('url');
  const credential = login && credentialOf(login.text, secret.text, url?.text);
  if (credential) found.push(credential);
  else if (!isSure || !columns.includes('password')) return [];

  return cells.flatMap((cell, index) => {
    if (/^(NULL|\\N|-*|•.*)$/.test(cell.text)) return [];
    if (secrets.includes(cell)) return { ...cell, text: PASSWORD_MASK };
    if (credential && (cell === login || columns[index] === 'login')) return { ...cell, text: maskedLogin(cell.text) };
    return credential && cell === url ? { ...cell, text: siteOf(credential) ?? cell.text } : [];
  });
}

import { normaliseEmail } from '#shared/indicators/email.ts';
import type { Credential } from '../intel/credential.ts';
import { readOrigin } from './credential-lines/origin.ts';
import { MAX_LINE_LENGTH } from './credential-lines/parse-line.ts';
import { secretKindOf } from './credential-lines/secret-kind.ts';

const MAX_LOGIN_LENGTH = 254;
const CONTROL = /[^\P{Cc}\t\x80-\x9f]/u;
/** A URL, or an address with more after it, which may be its password. */
const MORE_THAN_A_LOGIN = /:\/\/|@.*\./;

function siteOf(url: string): Pick<Credential, 'url' | 'webHost' | 'appPackage'> | undefined {
  const origin = url && url.length <= MAX_LINE_LENGTH && !CONTROL.test(url) ? readOrigin(`${url}/`) : undefined;
  return origin && { url, webHost: origin.webHost, appPackage: origin.appPackage };
}

/** A credential from fields that their file keeps apart, or the reason for rejecting it. Any may be empty. */
export function credentialOf(login: string, password: string, url: string): Credential | string {
  if (login === '') return 'no_login';
  if (password.length > MAX_LINE_LENGTH) return 'too_long';
  if (CONTROL.test(login) || CONTROL.test(password)) return 'control_characters';
  const email = normaliseEmail(login);
  if (!email && (login.length > MAX_LOGIN_LENGTH || MORE_THAN_A_LOGIN.test(login))) return 'bad_login';
  return {
    login: email ?? login,
    isEmail: email !== undefined,
    password,
    secretKind: password === '' ? 'none' : secretKindOf(password),
    ...siteOf(url),
  };
}

import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';
import type { Credential } from '../../intel/credential.ts';
import { readOrigin } from './origin.ts';
import { secretKindOf } from './secret-kind.ts';

/** Masks one form of credential in a text, and adds what it took out to `found`. */
export type Finder = (text: string, found: Credential[]) => string;

const USER_NAME = /^[\p{L}\p{N}_+][\p{L}\p{N}._+\\@-]{0,63}$/u;

export const isUserName = (text: string): boolean => USER_NAME.test(text);

export function maskedLogin(login: string): string {
  const email = normaliseEmail(login);
  return email ? `${PASSWORD_MASK}@${domainOfEmail(email)}` : PASSWORD_MASK;
}

export function siteOf({ webHost, appPackage }: Pick<Credential, 'webHost' | 'appPackage'>): string | undefined {
  return appPackage ? `android://${appPackage}` : webHost;
}

/** From fields that a label or a column has named. */
export function credentialOf(typed: string, password: string, url = ''): Credential | undefined {
  const email = normaliseEmail(typed);
  if (!(email || isUserName(typed)) || /^([*•]*|null|\\N)$/i.test(password)) return undefined;
  const origin = url ? readOrigin(`${url}/`) : undefined;
  const site = origin && { url, webHost: origin.webHost, appPackage: origin.appPackage };
  return { login: email ?? typed, isEmail: email !== undefined, password, secretKind: secretKindOf(password), ...site };
}

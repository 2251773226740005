import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';
import type { Credential } from '../../intel/credential.ts';
import { credentialOf } from '../credential-fields.ts';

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

/** From fields that a label or a column has named. Free text also has placeholders, and prose after a label. */
export function credentialInText(login: string, password: string, url = ''): Credential | undefined {
  const credential = /^([*•]*|null|\\N|\{\w*\}|%s|\?)$/i.test(password) ? '' : credentialOf(login, password, url);
  return typeof credential === 'object' && (credential.isEmail || isUserName(login)) ? credential : undefined;
}

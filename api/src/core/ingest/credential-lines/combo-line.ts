import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { readHost } from '#shared/indicators/address.ts';
import { isDistinctive, isVersion } from '#shared/indicators/secrets.ts';
import type { Credential } from '../../intel/credential.ts';
import { isUserName, maskedLogin, siteOf } from './found.ts';
import { parseLine } from './parse-line.ts';

/** A `possible` line counts only among others; a `likely` one also among enough of its own kind. */
export interface ComboLine {
  credentials: Credential[];
  masked: string;
  certainty: 'sure' | 'likely' | 'possible';
}

export const EMAIL = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_.%+'-]{0,63}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}`;

export function maskedLine(credential: Credential): string {
  const site = siteOf(credential);
  const login = credential.isEmail ? maskedLogin(credential.login) : PASSWORD_MASK;
  return `${site ? `${site} ` : ''}${login}:${PASSWORD_MASK}`;
}

export function readCredential(text: string): Credential | undefined {
  const reading = parseLine(text);
  if (typeof reading !== 'object' || reading.password.startsWith('•')) return undefined;
  return reading.isEmail || isUserName(reading.login) ? reading : undefined;
}

/** Links hold colons too: in a port, a time, a wiki's page names, another link or `user:password@host:port`. */
export function isOnSite({ url, webHost, login, isEmail, password }: Credential): boolean {
  if (!url || (webHost && /^\d{2,5}(\/|$)/.test(password) && !readHost(webHost))) return false;
  if (isEmail) return true;
  if (isVersion(password)) return false;
  const isLink = /^(\d{1,4}|.|https?)$/.test(login) || /^\/\/|^.{1,2}$|^[A-Z]\/[A-Z]{1,2}:/.test(password);
  return !isLink && (isDistinctive(password) || !/[?#]|\/wiki\//.test(url));
}

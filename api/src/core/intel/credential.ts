import type { Vault } from '#platform/crypto/vault.ts';
import { type SecretKind, secretKinds } from '#shared/catalog/credentials.ts';
import { domainOfEmail } from '#shared/indicators/email.ts';
import { appKey, domainKey, webHostKey } from './host-keys.ts';
import { storable } from './storable.ts';

/** As a parser reads it. */
export interface Credential {
  /** Normalised if it is an email address. */
  login: string;
  isEmail: boolean;
  /** Empty when the kind is `none`. */
  password: string;
  secretKind: SecretKind;
  url?: string;
  webHost?: string;
  appPackage?: string;
}

/**
 * With no password in the clear, it crosses from the reading thread to the writing one.
 * That one hashes the login, which evens out their work.
 */
export interface SealedCredential {
  login: string;
  fingerprint: number;
  secret: Uint8Array;
  secretHash: number;
  secretKind: number;
  url: string | null;
  emailKey: string | null;
  siteKey: string | null;
  /** The fingerprint of the record that it belongs to. */
  record?: string;
}

export const loginHashOf = (vault: Vault, login: string): number => vault.blindIndex('login', login.toLowerCase());
export const secretHashOf = (vault: Vault, password: string): number => vault.blindIndex('secret', password);

/** What makes a credential the same as another in its dataset. `url` is as it is stored. */
export function credentialFingerprintOf(
  vault: Vault,
  login: string,
  password: string,
  url: string | null,
  record?: string,
): number {
  return vault.blindIndex('credential', `${login}\0${password}\0${url ?? ''}${record ? `\0${record}` : ''}`);
}

/** A URL's user, parameters and query can hold a password or a session token, so they are not kept. */
function storedUrl({ url, appPackage }: Credential): string | null {
  if (appPackage) return `android://${appPackage}`;
  if (!url) return null;
  return url
    .replace(/[;?#].*/s, '')
    .replace(/\/\/[^/]*@/, '//')
    .replace(/^(?:[^/]*\/\/)?[^/]*/, (origin) => origin.toLowerCase())
    .replace(/\/$/, '');
}

export function sealCredential(read: Credential, vault: Vault, record?: string): SealedCredential {
  const credential = storable(read);
  const { login, isEmail, password, webHost, appPackage } = credential;
  const url = storedUrl(credential);
  return {
    login,
    fingerprint: credentialFingerprintOf(vault, login, password, url, record),
    secret: vault.seal(password),
    secretHash: secretHashOf(vault, password),
    secretKind: secretKinds.indexOf(credential.secretKind),
    url,
    emailKey: isEmail ? domainKey(domainOfEmail(login)) : null,
    siteKey: appPackage ? appKey(appPackage) : ((webHost && webHostKey(webHost)) ?? null),
    record,
  };
}

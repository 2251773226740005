import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import type { Credential } from '../intel/credential.ts';
import { readOrigin } from './credential-lines/origin.ts';
import { MAX_LINE_LENGTH } from './credential-lines/parse-line.ts';
import { secretKindOf } from './credential-lines/secret-kind.ts';

const MAX_LOGIN_LENGTH = 254;
const CONTROL = /[^\P{Cc}\t\x80-\x9f]/u;
/** A URL, or an address with more after it, which may be its password. */
const MORE_THAN_A_LOGIN = /:\/\/|@.*\./;
const CARD_DIGITS = /^(?:[3-6]\d{12,18}|2[2-7]\d{14})$/;

function isCardNumber(text: string): boolean {
  if (text.length < 13 || text.length > 25) return false;
  const digits = text.replace(/[ -]/g, '');
  if (!CARD_DIGITS.test(digits)) return false;
  const luhn = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  return luhn.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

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

  // Browsers save a payment form as a login: the card's number, with its security code or PIN for a password.
  const isCard = !email && isCardNumber(login);
  const secret = isCard || isCardNumber(password) ? '' : password;
  return {
    login: isCard ? PASSWORD_MASK + login.replace(/\D/g, '').slice(-4) : (email ?? login),
    isEmail: email !== undefined,
    password: secret,
    secretKind: secret === '' ? 'none' : secretKindOf(secret),
    ...siteOf(url),
  };
}

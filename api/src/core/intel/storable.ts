import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { hasKnownSuffix } from '#shared/indicators/domain.ts';
import { domainOfEmail } from '#shared/indicators/email.ts';
import { isCardNumber } from '#shared/indicators/identity-numbers.ts';
import { isDistinctive } from '#shared/indicators/secrets.ts';
import type { Credential } from './credential.ts';

const LEADING_NUMBER = /^\d[\d .-]{12,24}(?=$|[|:;/])/;
const SECURITY_CODE = /^(?:\d\d?[|:;/]\d{2,4}[|:;/])?\d{3,4}$/;

function startsWithCard(field: string, password = ''): boolean {
  const number = LEADING_NUMBER.exec(field)?.[0];
  return number !== undefined && isCardNumber(number, SECURITY_CODE.test(password));
}

/** Browsers save a payment form as a login: the card's number, with its security code or PIN for a password. */
function withoutCard(credential: Credential): Credential {
  const { login, password } = credential;
  const isCard = startsWithCard(login, password);
  if (!isCard && !startsWithCard(password)) return credential;
  const shown = isCard ? PASSWORD_MASK + LEADING_NUMBER.exec(login)?.[0].replace(/\D/g, '').slice(-4) : login;
  return { ...credential, login: shown, password: '', secretKind: 'none' };
}

function withoutOwnPassword(credential: Credential): Credential {
  const { login, isEmail, password, url } = credential;
  const lower = password.toLowerCase();
  const mayHold = (text = ''): boolean =>
    text.length >= lower.length && (text.includes('%') || text.toLowerCase().includes(lower));
  if (!(mayHold(login) || mayHold(url)) || !isDistinctive(password)) return credential;

  const forms = [password, encodeURIComponent(password.toWellFormed())];
  const pattern = new RegExp(forms.map((form) => form.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'), 'gi');
  const hidden = (text: string): string => text.replace(pattern, PASSWORD_MASK);
  // An address and a host say whose credential this is, and a gap in a known name would give the password away.
  const shown = isEmail && hasKnownSuffix(domainOfEmail(login)) ? login : hidden(login);
  const origin = /^(?:[^/]*\/\/)?[^/]*/.exec(url ?? '')?.[0] ?? '';
  return {
    ...credential,
    login: shown,
    isEmail: isEmail && shown === login,
    url: url && origin + hidden(url.slice(origin.length)),
  };
}

/** A login and a URL are stored in the clear, so neither may hold the password. No part may be a card's number. */
export const storable = (credential: Credential): Credential => withoutOwnPassword(withoutCard(credential));

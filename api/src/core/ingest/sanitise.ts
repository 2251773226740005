import { isValidPhoneNumber } from 'libphonenumber-js/min';
import { maskCookies } from '#shared/indicators/cookies.ts';
import { maskAndClassify } from '#shared/indicators/mask.ts';
import type { Credential } from '../intel/credential.ts';
import { takeBlocks } from './credential-lines/in-blocks.ts';
import { takeLines } from './credential-lines/in-lines.ts';
import { takeSql } from './credential-lines/in-sql.ts';
import { takeRows } from './credential-lines/in-tables.ts';

export interface Sanitised {
  text: string;
  /** The lines that were taken out. */
  credentials: Credential[];
  dataClasses: string[];
  wasMasked: boolean;
}

/** The forms with the most structure go first, or a row's other columns would be read as its password. */
const FINDERS = [takeSql, takeRows, takeBlocks, takeLines];
const EMAIL = /[\p{L}\p{N}•](?:@|\[at\])[\p{L}\p{N}-]{1,63}\[?\.\]?[\p{L}\p{N}]/u;
const PHONE = /(?<![\w.+-])(?:\+[1-9]|08|628)(?:[ ().-]{0,2}\d){7,13}(?!\w)/g;
const MOST_PHONES_TRIED = 200;

function hasPhoneNumber(text: string): boolean {
  return text
    .matchAll(PHONE)
    .take(MOST_PHONES_TRIED)
    .some(([number]) => !/^08[ .-]/.test(number) && isValidPhoneNumber(number, 'ID'));
}

/** Takes the credentials out of free text and masks the rest. Best effort: see docs/masking.md. */
export function sanitise(raw: string): Sanitised {
  const credentials: Credential[] = [];
  // Cookies go first, so that no part of one is taken for a password and stored.
  const remainder = FINDERS.reduce((text, find) => find(text, credentials), maskCookies(raw));
  const { text, dataClasses } = maskAndClassify(
    remainder,
    credentials.map(({ password }) => password),
  );
  if (EMAIL.test(text)) dataClasses.add('Email addresses');
  if (hasPhoneNumber(text)) dataClasses.add('Phone numbers');
  return { text, credentials, dataClasses: [...dataClasses].sort(), wasMasked: text !== raw };
}

import { PASSWORD_MASK } from '../catalog/credentials.ts';
import { maskCookies } from './cookies.ts';
import { maskIdentityNumbers } from './identity-numbers.ts';
import { labelledFields } from './labelled.ts';
import { type Edit, edited, isPasswordAt, likelyPassword, maskRepeats, secretPart } from './secrets.ts';

const MOST_ROUNDS = 3;
/** A page behind Cloudflare has `[email protected]` in place of each address. */
const AFTER_EMAIL = /(?:@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}|\[email\sprotected\])[:;|](?=[^\s•])/g;
const UP_TO_NEXT_EMAIL = /\S+(?: (?![\w.+•-]{1,64}@|\[email\s)\S{1,100}){0,8}/y;
const URL_WITH_PASSWORD = /(:\/\/[^\s/:]{0,256}:)([^\s/]{1,256})(?=@[\w[])/g;
const PASSWORD_PARAMETER = /([?&;](?:amp;)?(?:\w{0,20}[_-])?(?:pass(?:word|wd)?|pwd?|sandi)=)([^\s&"'<>]+)/gi;
/** Each keeps its first group and hides the rest. */
const TOKENS = [
  /([?&#;](?:amp;)?(?:[\w-]{0,20}(?:token|secret|api[_-]?key|sess(?:ion)?[_-]?id|signature)|auth(?:[_-]?key)?|key|jwt|otp|sig|session)=)[^\s&"'<>]{6,}/gi,
  /(:\/\/)[\w-]{20,256}(?=@)/g,
  /(\bbot|\b)\d{6,12}(?::|%3A)[\w-]{34,36}(?![\w-])/g,
  /(\/api\/webhooks\/\d{1,24}\/)[\w-]{30,}/g,
  /(\bAuthorization: ?(?:Bearer|Basic) )[\w.~+/=-]{16,}/gi,
];

function maskAfterEmails(text: string, passwords: string[]): string {
  const edits: Edit[] = [];
  for (const { index, 0: address } of text.matchAll(AFTER_EMAIL)) {
    const start = index + address.length;
    if (index < (edits.at(-1)?.end ?? 0) || !isPasswordAt(text, start)) continue;
    UP_TO_NEXT_EMAIL.lastIndex = start;
    const part = secretPart(UP_TO_NEXT_EMAIL.exec(text)?.[0] ?? '');
    passwords.push(likelyPassword(part));
    edits.push({ start, end: start + part.length, text: PASSWORD_MASK });
  }
  return edited(text, edits);
}

function maskSecrets(raw: string, passwords: string[]): string {
  const hide = (_whole: string, kept: string, password: string): string => {
    if (password !== PASSWORD_MASK) passwords.push(password);
    return kept + PASSWORD_MASK;
  };
  let text = TOKENS.reduce((masked, token) => masked.replace(token, `$1${PASSWORD_MASK}`), maskCookies(raw));
  text = text.replace(URL_WITH_PASSWORD, hide).replace(PASSWORD_PARAMETER, hide);

  const edits: Edit[] = [];
  for (const { kind, start, end, value } of labelledFields(text)) {
    if (kind !== 'password') continue;
    passwords.push(value);
    edits.push({ start, end, text: PASSWORD_MASK });
  }
  return maskAfterEmails(edited(text, edits), passwords);
}

/** As `maskSensitiveText`, also hiding the passwords already taken out of the text, and telling what it found. */
export function maskAndClassify(raw: string, taken: string[] = []): { text: string; dataClasses: Set<string> } {
  const passwords = [...taken];
  const dataClasses = new Set<string>();
  let text = raw;
  // Hiding a number or a repeat can bare a label that was joined to it.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const withoutSecrets = maskSecrets(text, passwords);
    text = maskRepeats(maskIdentityNumbers(withoutSecrets, dataClasses), passwords);
    if (text === withoutSecrets) break;
  }
  if (passwords.length > 0) dataClasses.add('Passwords');
  return { text, dataClasses };
}

/** Best effort: hides passwords, tokens and identity numbers in text that criminals wrote. */
export function maskSensitiveText(text: string): string {
  return maskAndClassify(text).text;
}

import { PASSWORD_MASK } from '../catalog/credentials.ts';
import { maskIdentityNumbers } from './identity-numbers.ts';
import { labelledFields } from './labelled.ts';
import { type Edit, edited, likelyPassword, maskRepeats, secretPart } from './secrets.ts';

/** What follows an address and a separator without being a password: another address, a path or a prompt. */
export const NOT_A_PASSWORD = String.raw`[\w.+•-]{1,64}@[\w-]{1,63}\.[a-z]{2}|\/\w{1,30}\/|~[/$#]|[\w.-]{1,99}\/[\w.-]{1,99}\.git\b|\d{2,5}\/`;

const EMAIL_WITH_PASSWORD = new RegExp(
  String.raw`(@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}[:;|])(?!•|${NOT_A_PASSWORD})(\S+(?: (?![\w.+•-]{1,64}@)\S{1,100}){0,8})`,
  'gi',
);
const URL_WITH_PASSWORD = /(:\/\/[^\s/:]{0,256}:)([^\s/]{1,256})(?=@[\w[])/g;
const PASSWORD_PARAMETER = /([?&;](?:amp;)?(?:\w{0,20}[_-])?(?:pass(?:word|wd)?|pwd?|sandi)=)([^\s&"'<>]+)/gi;
/** Each keeps its first group and hides the rest. */
const TOKENS = [
  /([?&#;](?:amp;)?(?:[\w-]{0,20}(?:token|secret|api[_-]?key|sess(?:ion)?[_-]?id|signature)|auth(?:[_-]?key)?|key|jwt|otp|sig|session)=)[^\s&"'<>]{6,}/gi,
  /(:\/\/)[\w-]{20,256}(?=@)/g,
  // A line of a Netscape cookie file.
  /([ \t](?:TRUE|FALSE)[ \t]{1,8}\/\S{0,256}[ \t]{1,8}(?:TRUE|FALSE)[ \t]{1,8}-?[\d.]{1,24}(?:\t[^\t\r\n]{0,256}\t| {1,8}\S{1,256} {1,8}))\S.*/gi,
  /(\bbot|\b)\d{6,12}(?::|%3A)[\w-]{34,36}(?![\w-])/g,
  /(\/api\/webhooks\/\d{1,24}\/)[\w-]{30,}/g,
  /(\bAuthorization: ?(?:Bearer|Basic) )[\w.~+/=-]{16,}/gi,
];

/** As `maskSensitiveText`, also hiding the passwords already taken out of the text, and telling what it found. */
export function maskAndClassify(raw: string, taken: string[] = []): { text: string; dataClasses: Set<string> } {
  const passwords: string[] = [];
  const hide = (_whole: string, kept: string, rest: string): string => {
    const part = secretPart(rest);
    if (part !== PASSWORD_MASK) passwords.push(likelyPassword(part));
    return kept + PASSWORD_MASK + rest.slice(part.length);
  };
  let text = TOKENS.reduce((masked, token) => masked.replace(token, `$1${PASSWORD_MASK}`), raw);
  text = text.replace(URL_WITH_PASSWORD, hide).replace(PASSWORD_PARAMETER, hide);

  const edits: Edit[] = [];
  for (const { kind, start, end, value } of labelledFields(text)) {
    if (kind !== 'password') continue;
    passwords.push(value);
    edits.push({ start, end, text: PASSWORD_MASK });
  }
  text = edited(text, edits).replace(EMAIL_WITH_PASSWORD, hide);

  const all = taken.concat(passwords);
  const dataClasses = new Set(all.length > 0 ? ['Passwords'] : []);
  return { text: maskRepeats(maskIdentityNumbers(text, dataClasses), all), dataClasses };
}

/** Best effort: hides passwords, tokens and identity numbers in text that criminals wrote. */
export function maskSensitiveText(text: string): string {
  return maskAndClassify(text).text;
}

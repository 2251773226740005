import { readHost } from '#shared/indicators/address.ts';
import { isVersion, looksLikePassword } from '#shared/indicators/secrets.ts';
import { type ComboLine, maskedLine } from './combo-line.ts';
import { credentialInText } from './found.ts';

const LONGEST_LINE = 512;
const SITE = String.raw`(?<url>(?:[a-z]{2,10}://|[\w-]{1,63}\.[\w-])[^\s#@]{1,300})`;
const FORMS = [
  String.raw`${SITE}#(?<login>[^\s@]{1,64}(?:@[\w-]{1,63}\.[\w.-]{2,99}(?=@))?)@(?<password>\S+)`,
  String.raw`${SITE}@(?<login>[\w.-]{1,64}\\[\w.-]{1,64})[;:](?<password>\S+)`,
  String.raw`${SITE} {1,8}(?<login>\S{2,99}) {1,8}(?<password>\S+) *$`,
  String.raw`(?<login>\S{1,64}@\S{3,99}) (?<password>\S+) (?=[a-z]{2,10}://)${SITE} *$`,
].map((form) => new RegExp(String.raw`(?<!\S)${form}`, 'i'));
const SIGN_IN_PAGE = /log[io]n|sign-?in|admin|masuk|panel|:\d{2,5}(?:\/|$)/i;
const USUAL_LOGIN = /^(?:admin|root|user|test)|[@\\]/i;
const LINKING_WORD =
  /^(?:via|by|see|for|and|or|on|in|at|to|of|is|from|with|di|ke|dan|dari|oleh|untuk|pakai|kode|code)$/i;

/** A site, a login and a password that spaces set apart, or `#` and `@` as WordPress and RDP checkers write them. */
export function readSpaced(line: string): ComboLine | undefined {
  if (line.length > LONGEST_LINE || line.includes('•')) return undefined;
  for (const form of FORMS) {
    const match = form.exec(line);
    if (!match) continue;
    const { url = '', login = '', password = '' } = match.groups ?? {};
    const credential = credentialInText(login, password, url);
    if (!credential?.url || LINKING_WORD.test(login) || isVersion(password) || readHost(password)) continue;
    const [isSignIn, isUsual] = [SIGN_IN_PAGE.test(url), USUAL_LOGIN.test(login)];
    const isWholeLine = !/\p{L}/u.test(line.slice(0, match.index));
    const isSure = looksLikePassword(password)
      ? isSignIn || isUsual || (isWholeLine && url.includes('://'))
      : isSignIn && !match[0].includes(' ');
    if (!isSure && !(isSignIn && isWholeLine)) continue;
    const masked = line.slice(0, match.index) + maskedLine(credential) + line.slice(match.index + match[0].length);
    return { credentials: [credential], masked, certainty: isSure ? 'sure' : 'possible' };
  }
  return undefined;
}

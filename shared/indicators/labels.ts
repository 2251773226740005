const OWNER = '(?:user|admin|db|new|old|hashed|plain|smtp|ftp|ssh|mail|mysql|root)?';
/** In other languages. */
export const PASSWORD_WORDS = 'пароль|senha|contrase[ñn]a|passwort|wachtwoord|mot ?de ?passe|şifre|密码';
const PASSWORD = `${OWNER}(?:pass?word|passwd|pass(?:code|phrase|w)?|pwd|psw|pw|(?:kata[ _]?)?sandi)|${PASSWORD_WORDS}`;
/** The end of a setting's name, such as `redisPassword`, but not of a button's or a switch's. */
const JOINED = String.raw`(?<=[a-z])(?<!forgot|reset|change|show|hide|your|invalid|wrong|\b(?:has|is|no|one|enter))pass(?:word|wd)`;
const QUALIFIER = String.raw`[ _-]?(?:nya(?: adalah)?|hash|baru|lama|rar|zip|file|archive|arsip|admin|akun|login|email|wifi|db|is|adalah|\d)| (?:for|to|untuk)(?: [\w.-]{1,30}){1,3}`;
const WORD_END = String.raw`(?:$|[\s,]|\.(?!\w))`;
/** With no colon, only an email address or a word with digits is a label's value. */
const UNMARKED = [
  String.raw`[\w.+-]{1,64}@[\w-]{1,63}\.`,
  String.raw`(?!sha|pbkdf|argon|base64|cve)(?:[a-z]{3}[a-z!@#$%_]{0,30}\d{2}[\w!@#$%]{0,30}${WORD_END}|(?<=nya )(?=[^\s\d]{0,30}\d)[^\s-]{6})`,
  String.raw`(?=[a-z!@#$%^&*]{1,30}\d)(?=\w{1,30}[!@#$%^&*]\w|\w{1,30}[@#$%^&*])[a-z][\w!@#$%^&*]{5,40}${WORD_END}`,
].join('|');
const PADDING = String.raw`[ \t\u00a0\u2000-\u200a\u202f\u3000]{0,200}`;
const DECORATION = String.raw`(?:\\?["']|\*\*)?[\])】]?(?: ?\([^()\n:=]{1,40}\))?(?: ?(?:(?![▶➡])\p{Extended_Pictographic}\uFE0F?){1,3})?(?:\.{2,60})?`;
/** Menus and titles have these too. */
const POINTER = String.raw`-{1,2}>|={2}>|>>|[»›→⇒▶►➔-➾⟶⮕]\uFE0F?|(?<=\s)[-–—](?=[ \t])`;
const AFTER_NAME_IN_CALL = String.raw`,(?<=\b(?:define|set\w{0,20}) ?\( ?["'][\w.]{1,60}["'] ?,)(?= {0,40}["'])`;
const LABEL = new RegExp(
  String.raw`(?:(?<joined>${JOINED})|(?<![\p{L}\p{N}?&:])(?:(?<password>(?:${PASSWORD})(?:${QUALIFIER})?)|(?<![/.])(?:` +
    '(?<email>(?:alamat |user)?(?:e-?mail|mail|surel)(?:[ _]?address)?|почта)|' +
    '(?<user>(?:db|smtp|ftp)?user(?:[ _]?(?:name|id))?|login|(?:nama )?pengguna|akun|account|логин|usu[aá]rio)|' +
    '(?<url>url|host(?:name)?|(?:web)?site|situs|link|server))))' +
    String.raw`${DECORATION}${PADDING}(?<mark>=>|(?<pointer>${POINTER})|[:：]|=(?!=)|${AFTER_NAME_IN_CALL}|(?<=<\w{2,20})>|(?<=[ \t])(?=${UNMARKED}))(?:\*\*(?= ))?${PADDING}`,
  'giu',
);
const STYLED = /[\u{1D400}-\u{1D7FF}Ａ-Ｚａ-ｚ\u00ad\u200b\u2060]/u;
const WORDS =
  /[\u{1D400}-\u{1D7FF}]+(?:[ -][\u{1D400}-\u{1D7FF}]+)?|[a-zA-ZＡ-Ｚａ-ｚ][a-zA-ZＡ-Ｚａ-ｚ\u00ad\u200b\u2060]*/gu;

/** Bold and wide letters as plain ones. Each word is padded to its old length, so that places stay the same. */
function inPlainLetters(text: string): string {
  if (!STYLED.test(text)) return text;
  return text.replace(WORDS, (word) =>
    word
      .normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .padEnd(word.length),
  );
}

/** Each label with its mark and the spaces after it. */
export const labelsIn = (text: string): RegExpStringIterator<RegExpExecArray> => inPlainLetters(text).matchAll(LABEL);

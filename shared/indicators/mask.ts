import { PASSWORD_MASK } from '../catalog/credentials.ts';

const PASSWORD_LABEL = /\b(pass(?:word|wd|code)?|pwd|kata sandi|sandi)(\b[ \w]{0,20}?["']?\s*[:=]\s*)\S+/gi;
const EMAIL_WITH_PASSWORD = /(@[\w-]+(?:\.[\w-]+)+[:;|])(?![\w.+-]+@[\w-]+\.)\S+/g;
const URL_WITH_PASSWORD = /(\w:\/\/[^\s/:@]+:)[^\s/@]+@/g;
/** A card number, NIK or NPWP: 15 or 16 digits, plain or grouped as they are printed. */
const IDENTITY_NUMBER = /\b(?:\d{15,16}|(?:\d{4}[ -]){3}\d{4}|\d\d\.\d{3}\.\d{3}\.\d-\d{3}\.\d{3})\b/g;

/** Best effort: hides passwords and identity numbers in text that criminals wrote. */
export function maskSensitiveText(text: string): string {
  return text
    .replace(URL_WITH_PASSWORD, `$1${PASSWORD_MASK}@`)
    .replace(EMAIL_WITH_PASSWORD, `$1${PASSWORD_MASK}`)
    .replace(PASSWORD_LABEL, `$1$2${PASSWORD_MASK}`)
    .replace(IDENTITY_NUMBER, PASSWORD_MASK);
}

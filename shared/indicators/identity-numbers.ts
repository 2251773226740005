import { PASSWORD_MASK } from '../catalog/credentials.ts';

const AS_PRINTED = [
  String.raw`\d{15,16}|[46]\d{18}`,
  String.raw`\d{4}(?:[ .-]\d{4}){3}`,
  String.raw`3\d{3}[ -]\d{6}[ -]\d{5}`,
  String.raw`\d\d\.?\d\d\.?\d\d[ .-]\d{6}[ .-]\d{4}`,
  String.raw`\d{2,3}\.\d{3}\.\d{3}\.\d[-.]\d{3}\.\d{3}`,
].join('|');
const GAP = String.raw`[ \t|:;,/]{1,3}`;
const EXPIRY = String.raw`${GAP}(?:exp[a-z]{0,7}[ .:=]{0,3})?(?:0?[1-9]|1[0-2]) ?[|:;,/-]? ?(?:20)?[1-4]\d(?!\d)`;
const CVV = String.raw`${GAP}(?:cv[vc]2?[ :=]{0,3})?\d{3,4}(?![\d-]| \d{4})`;
const NUMBER = new RegExp(
  String.raw`(?=\d)(?:(?<![a-z\d]|\b0\.)|(?<=nik|ktp|npwp))(${AS_PRINTED})(?![a-z\d])((?:${EXPIRY})?(?:${CVV})?)`,
  'gi',
);
const YEARS = /^(?:(?:19|20)\d\d[ -]?){4}$/;
const NIK =
  /^(?:1[1-9]|21|3[1-6]|5[1-3]|6[1-5]|7[1-6]|8[12]|9[1-7])(?!00)\d\d(?!00)\d\d([0-7]\d)(\d\d)(\d\d)(?!0000)\d{4}$/;

function passesLuhn(digits: string): boolean {
  const sum = [...digits].reverse().reduce((total, digit, index) => {
    const value = Number(digit) * (index % 2 ? 2 : 1);
    return total + (value > 9 ? value - 9 : value);
  }, 0);
  return sum % 10 === 0;
}

function isNik(digits: string): boolean {
  const [, day, month, year] = NIK.exec(digits)?.map(Number) ?? [];
  if (!day || !month || year === undefined) return false;
  // A woman's day of birth has 40 added.
  return new Date(Date.UTC(2000 + year, month - 1, day % 40)).getUTCMonth() === month - 1;
}

/** A whole field that is a card's number. One that is also a valid NIK is a card only if it `hasSecurityCode`. */
export function isCardNumber(text: string, hasSecurityCode = false): boolean {
  const digits = text.replace(/[ .-]/g, '');
  return /^(?:[3-6]\d{12,18}|2[2-7]\d{14})$/.test(digits) && passesLuhn(digits) && (hasSecurityCode || !isNik(digits));
}

function classOf(printed: string, details: string, before: string): string | undefined {
  const digits = printed.replace(/\D/g, '');
  const isCard = /^(?:3[47]\d{13}|\d{16,})$/.test(digits) && isCardNumber(digits, details !== '');
  if (digits.length > 16) return isCard ? 'Credit cards' : undefined;
  if (/npwp/i.test(before) || /\.\d[-.]/.test(printed)) return 'Tax IDs';
  if (isCard) return 'Credit cards';
  if (isNik(digits)) return 'Government issued IDs';
  // An NPWP's ninth digit checks the first eight, and a head office's ends in 000.
  return /^0?\d{12}000$/.test(digits) && passesLuhn(digits.slice(-15, -6)) ? 'Tax IDs' : undefined;
}

/** Hides every number of 15 or 16 digits, and adds to `dataClasses` those that are a valid card, NIK or NPWP. */
export function maskIdentityNumbers(text: string, dataClasses: Set<string>): string {
  const mask = (whole: string, printed: string, details: string, at: number): string => {
    const dataClass = classOf(printed, details, text.slice(Math.max(0, at - 12), at));
    if (!dataClass && (/^\d{19}$/.test(printed) || YEARS.test(printed))) return whole;
    if (dataClass) dataClasses.add(dataClass);
    return dataClass === 'Credit cards' ? PASSWORD_MASK : PASSWORD_MASK + details;
  };
  return text.replace(NUMBER, mask);
}

import { folded } from '#platform/spreadsheets/header.ts';
import { PASSWORD_WORDS } from '#shared/indicators/labels.ts';

const HASH = String.raw`hash(?:ed)?|md5|sha\d{0,3}|bcrypt|crypt(?:ed)?|enc(?:rypted)?|digest`;
const OWNER = 'user|usr|customer|cust|client|member|account|admin|login|kata';
/** `pass` and `sandi` mean other things too, so only an owner may come before them. */
const NAME = new RegExp(
  `^(?:[a-z]{0,20}(?:password|passwd|pwd|katasandi|${PASSWORD_WORDS.normalize('NFD').replace(/\p{M}/gu, '')})|(?:${OWNER}|${HASH})?(?:pass|pw|sandi))` +
    `(?:${HASH}|${OWNER}|plain|clear|text|pengguna|akun){0,2}$`,
);
const ABOUT_A_PASSWORD =
  /^(?:has|is|no|use|show)(?:pass|pw)|reset|forgot|lupa|change|ganti|ubah|updat|confirm|konfirm|old|prev|last|need|must|requir|force|hint|salt|expir|fail|wrong|tanggal|tgl/;

/** What a column such as `customer_password` or `passwd_md5` holds. Nothing for `password_hint` or `has_password`. */
export function secretNamed(column: string): 'password' | 'hash' | undefined {
  const name = column.length > 60 || /[@:=!]/.test(column) ? '' : folded(column);
  if (!NAME.test(name) || ABOUT_A_PASSWORD.test(name)) return undefined;
  return new RegExp(HASH).test(name) ? 'hash' : 'password';
}

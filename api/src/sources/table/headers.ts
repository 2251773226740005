import { secretNamed } from '#core/ingest/credential-lines/password-column.ts';
import { type ColumnSpec, type Columns, findHeader, folded, type Header } from '#platform/spreadsheets/header.ts';
import { type Cell, type Row, tidyCell } from '#platform/spreadsheets/sheet.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';

/** Further down, a row of such words is more likely somebody's login and password. */
const LAST_HEADER_ROW = 20;

/** Case, spaces and punctuation do not count. A `website` is a member's home page, so it is no `url`. */
const FIELD_NAMES = {
  email:
    'email, mail, email address, email addr, email id, user email, member email, customer email, email user, surel, alamat email, alamat surel, email pengguna, pos-el',
  login:
    'login, user, user name, user login, login name, login id, uname, member name, screen name, email/username, username/email, nama pengguna, nama user, nama akun, pengguna',
  password:
    'password, pass, passwd, pwd, pw, user password, user pass, login password, plain password, password plain, plaintext, kata sandi, sandi, kata kunci',
  hash: 'hash, password hash, pass hash, passwd hash, pwd hash, hash password, hashed password, encrypted password, crypted password, password digest, hash sandi, hash kata sandi',
  salt: 'salt, password salt, pass salt',
  url: 'url, login url, origin url, site, situs, alamat situs',
};

/** By Have I Been Pwned's names. These columns are reported, and never stored. */
const OTHER_NAMES = {
  Names:
    'name, full name, first name, last name, surname, real name, display name, customer name, nama, nama lengkap, nama depan, nama belakang',
  'Phone numbers':
    'phone, phone number, phone no, mobile, mobile number, mobile phone, telephone, tel, msisdn, whatsapp, telepon, telp, no telepon, no telp, nomor telepon, hp, no hp, nomor hp, handphone, ponsel, no wa',
  'Dates of birth': 'dob, date of birth, birth date, birthday, tanggal lahir, tgl lahir, ttl',
  'Physical addresses':
    'address, address 1, address line 1, street, street address, home address, shipping address, billing address, alamat, alamat lengkap, alamat rumah',
  Genders: 'gender, sex, jenis kelamin, kelamin, jk',
  'IP addresses': 'ip, ip address, ip addr, last ip, last login ip, reg ip, registration ip, alamat ip',
  'Government issued IDs': 'nik, ktp, no ktp, nomor ktp, no nik, nomor induk kependudukan, no kk, national id',
  'Tax IDs': 'npwp, no npwp, nomor npwp, tax id, tax number',
  'Credit cards':
    'credit card, credit card number, card number, card no, cc number, kartu kredit, no kartu kredit, nomor kartu kredit',
  'Bank account numbers':
    'bank account, bank account number, account number, iban, rekening, no rekening, nomor rekening, no rek',
};

export type Field = keyof typeof FIELD_NAMES;
export const fields = Object.keys(FIELD_NAMES) as Field[];
export const otherClasses = Object.keys(OTHER_NAMES);

export const knownColumns: Columns = Object.fromEntries(
  Object.entries({ ...FIELD_NAMES, ...OTHER_NAMES }).map(([key, names]) => [
    key,
    { headers: names.split(', '), required: false },
  ]),
);

/** Tidied, so never for a password. Empty for what databases write in place of no value. */
export function textIn(cell: Cell | undefined): string {
  if (typeof cell !== 'string') return '';
  const text = /^[!-~]*$/.test(cell) ? cell : tidyCell(cell);
  return text === 'NULL' || text === '\\N' ? '' : text;
}

export const addressIn = (cell: Cell | undefined): string | undefined =>
  normaliseEmail(textIn(cell).replace(/^mailto:/i, ''));

export const columnNamed = (row: Row, name: string): number =>
  row.cells.findIndex((cell) => folded(name) !== '' && folded(textIn(cell)) === folded(name));

/** Names that only contain a word for a password count where the row has none of the usual ones. */
function findTableHeader(rows: Row[], chosenNames: string[]): Header | undefined {
  const columns = { chosen: { headers: chosenNames, required: false }, ...knownColumns };
  const usual = findHeader(rows, columns);
  if (usual?.places.has('password') || usual?.places.has('hash')) return usual;
  const names = rows.flatMap(({ cells }) => cells.map(textIn));
  const [password, hash] = (['password', 'hash'] as const).map((field) => ({
    headers: names.filter((name) => secretNamed(name) === field),
    required: false,
  })) as [ColumnSpec, ColumnSpec];
  const wider = findHeader(rows, { ...columns, password, hash });
  return wider && wider.places.size > 1 ? wider : usual;
}

/** One known word does not make a header, because `password` and `user` are also what people choose. */
export function headerAmong(rows: Row[], chosenNames: string[]): Header | undefined {
  const top = rows.slice(0, LAST_HEADER_ROW);
  const hasAddress = ({ cells }: Row): boolean => cells.some(addressIn);
  const header = findTableHeader(
    top.filter((row) => !hasAddress(row)),
    chosenNames,
  );
  if (!header) return undefined;
  const { row: headerRow, places } = header;
  const { number, cells } = headerRow;
  const headsAddresses = places.get('email')?.some((index) => rows.some((row) => addressIn(row.cells[index])));
  const isChosen = chosenNames.length > 0 && chosenNames.every((name) => columnNamed(headerRow, name) >= 0);
  if (places.size < 2 && !headsAddresses && !isChosen) return undefined;
  const isAmongData = top.some((row) => row.number < number && row.cells.length >= cells.length && hasAddress(row));
  return isAmongData && !headsAddresses ? undefined : header;
}

import { splitLines } from '#platform/files/lines.ts';
import type { Credential } from '../../intel/credential.ts';
import { credentialOf } from '../credential-fields.ts';
import { MAX_LINE_LENGTH } from '../credential-lines/parse-line.ts';

const LABELLED = /^[ \t]{0,8}([a-z][a-z\d ]{1,20}):(.*)/is;
const LABELS = {
  url: /^(url|ur1|host|hostname)$/i,
  login: /^(login|user|usr|user ?name|user login|u53rn4m3)$/i,
  password: /^(pass|pwd|password|user password|p455w0rd)$/i,
  program: /^(soft|browser|application|storage)$/i,
};
const NO_VALUE = ['', 'UNKNOWN', '[NOT_SAVED]'];
/** What a browser keeps under these is a token, a key or the password of a wallet. */
const NOT_A_SITE = /^(chrome|edge|brave|opera|about|oauth|[a-z]+-extension):/i;

interface Block {
  position: number;
  url?: string;
  login?: string;
  password?: string;
}

/** A credential, or the reason for rejecting its block, with the block's first line. */
export interface Entry {
  position: number;
  result: Credential | string;
}

const withoutPlaceholder = (value: string): string => (NO_VALUE.includes(value.trim()) ? '' : value);

function resultOf({ url = '', login = '', password: value = '' }: Block): Entry['result'] | undefined {
  // A URL never ends in spaces, so any that do were added to every line.
  const padding = url.trim() && url.slice(url.trimEnd().length);
  const rest = padding && value.endsWith(padding) ? value.slice(0, -padding.length) : value;
  // One space follows each label, if the file has any. Further ones are the password's own.
  const password = withoutPlaceholder(/^\S/.test(login) ? rest : rest.replace(/^(\t+| )/, ''));
  const user = withoutPlaceholder(login.trim());
  // A site for which the user chose never to save a password.
  if (user === '' && password === '') return undefined;
  return NOT_A_SITE.test(url.trim()) ? 'not_a_login' : credentialOf(user, password, url.trim());
}

/** The site comes first in most families. One that follows a login is that login's, unless it opens the next block. */
export async function* readPasswords(text: AsyncIterable<string>): AsyncGenerator<Entry[]> {
  let position = 0;
  let block: Block | undefined;
  /** On the line after a block that has none. */
  let site: Block | undefined;
  let isSiteFirst = false;
  const entries: Entry[] = [];
  const end = (): void => {
    if (block && site) block.url = site.url;
    const lacksPassword = block?.url && block.login?.trim() ? 'no_password' : undefined;
    const result = block?.password === undefined ? lacksPassword : resultOf(block);
    if (block && result) entries.push({ position: block.position, result });
    [block, site] = [undefined, undefined];
  };
  const addLogin = (login: string): void => {
    const next = isSiteFirst ? site : undefined;
    if (next) site = undefined;
    if (block?.login !== undefined) end();
    block = { position, ...(next ?? block), login };
    isSiteFirst ||= block.url !== undefined;
  };

  for await (const lines of splitLines(text, MAX_LINE_LENGTH)) {
    for (const line of lines) {
      position++;
      const [, label, rest = ''] = LABELLED.exec(line) ?? [];
      if (label === undefined || LABELS.program.test(label)) {
        if (line.trim() !== '' || block?.password !== undefined) end();
      } else if (LABELS.url.test(label)) {
        if (block?.url !== undefined || site) end();
        if (block) site = { position, url: rest };
        else block = { position, url: rest };
      } else if (LABELS.login.test(label)) addLogin(rest);
      else if (LABELS.password.test(label) && block && block.password === undefined) {
        block.password = rest;
        if (line.length > MAX_LINE_LENGTH) {
          entries.push({ position: block.position, result: 'too_long' });
          [block, site] = [undefined, undefined];
        } else if (block.url !== undefined || site) end();
      }
    }
    yield entries.splice(0);
  }
  end();
  yield entries;
}

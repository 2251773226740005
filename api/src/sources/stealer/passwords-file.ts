import { credentialOf } from '#core/ingest/credential-fields.ts';
import { MAX_LINE_LENGTH } from '#core/ingest/credential-lines/parse-line.ts';
import type { Credential } from '#core/intel/credential.ts';
import { splitLines } from '#platform/files/lines.ts';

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
}

/** A credential, or the reason for rejecting its block, with the block's first line. */
export interface Entry {
  position: number;
  result: Credential | string;
}

const withoutPlaceholder = (value: string): string => (NO_VALUE.includes(value.trim()) ? '' : value);

function resultOf({ url = '', login = '' }: Block, value: string): Entry['result'] | undefined {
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

/** Every family writes the site, the login and the password in that order, so a password ends its block. */
export async function* readPasswords(text: AsyncIterable<string>): AsyncGenerator<Entry[]> {
  let position = 0;
  let block: Block | undefined;
  const entries: Entry[] = [];
  const abandon = (): void => {
    if (block?.url && block.login?.trim()) entries.push({ position: block.position, result: 'no_password' });
    block = undefined;
  };

  for await (const lines of splitLines(text, MAX_LINE_LENGTH)) {
    for (const line of lines) {
      position++;
      const [, label, rest = ''] = LABELLED.exec(line) ?? [];
      if (label === undefined || LABELS.program.test(label)) {
        if (line.trim() !== '') abandon();
      } else if (LABELS.url.test(label)) {
        abandon();
        block = { position, url: rest };
      } else if (LABELS.login.test(label)) {
        if (block?.login !== undefined) abandon();
        block = { position, ...block, login: rest };
      } else if (LABELS.password.test(label) && block) {
        const result = line.length > MAX_LINE_LENGTH ? 'too_long' : resultOf(block, rest);
        if (result) entries.push({ position: block.position, result });
        block = undefined;
      }
    }
    yield entries.splice(0);
  }
  abandon();
  yield entries;
}

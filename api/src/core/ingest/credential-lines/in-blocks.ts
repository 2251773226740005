import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { refang } from '#shared/indicators/defang.ts';
import { type Field, labelledFields } from '#shared/indicators/labelled.ts';
import { type Edit, edited } from '#shared/indicators/secrets.ts';
import { credentialInText, type Finder, maskedLogin, siteOf } from './found.ts';

type Block = Partial<Record<Field['kind'], Field>>;

function continues(block: Block, last: Field, field: Field, text: string): boolean {
  // An object has other keys between those that matter.
  const [length, lines] = field.isQuoted ? [1000, 20] : [160, 4];
  if (block[field.kind] || field.labelAt - last.end > length) return false;
  const gap = text.slice(last.end, field.labelAt);
  const isComplete = block.password && (block.user || block.email);
  if (/\}[\s,]*\{/.test(gap) || (isComplete && /\n\r?\n|[=-]{3}/.test(gap))) return false;
  return gap.split('\n').length <= lines + 1;
}

function* blocksOf(text: string): Generator<Block> {
  let block: Block = {};
  let last: Field | undefined;
  for (const field of labelledFields(text)) {
    if (last && !continues(block, last, field, text)) {
      yield block;
      block = {};
    }
    block[field.kind] = field;
    last = field;
  }
  yield block;
}

/** A login and a password that labels name: on one line, on several, or as the keys of an object. */
export const takeBlocks: Finder = (text, found) => {
  const edits: Edit[] = [];
  for (const block of blocksOf(text)) {
    const { url, user, email, password } = block;
    if (!password) continue;
    const credential = [email, user]
      .map(
        (login) =>
          login && credentialInText(refang(login.value), password.value, refang(url?.value.split(' ', 1)[0] ?? '')),
      )
      .find(Boolean);
    if (!credential) continue;
    found.push(credential);
    for (const { kind, start, end, value } of Object.values(block)) {
      const masked =
        kind === 'url' ? siteOf(credential) : kind === 'password' ? PASSWORD_MASK : maskedLogin(refang(value));
      if (masked) edits.push({ start, end, text: masked });
    }
  }
  return edited(text, edits);
};

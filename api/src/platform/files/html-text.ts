import { isAscii, isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import { text as joined } from 'node:stream/consumers';
import { Tokenizer } from 'htmlparser2';
import { decodeText } from './decode.ts';

const MAX_LINKS = 5000;
const named = (names: string): Set<string> => new Set(names.split(' '));
const UNSEEN = named('script style template iframe noembed noframes');
const VERBATIM = named('pre textarea xmp plaintext listing');
const BLOCKS = named(
  'address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer ' +
    'form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p section summary table tr ul',
);

export interface HtmlText {
  title: string | undefined;
  text: string;
  /** Absolute http and https addresses. */
  links: string[];
}

interface Visitor {
  open(name: string, href: string | undefined): void;
  close(name: string): void;
  text(text: string): void;
}

/** The library's `Parser` keeps a stack, which takes quadratic time on deep nesting. Its tokenizer keeps none. */
function visitTags(html: string, visitor: Visitor): void {
  const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase();
  const ignore = (): void => {};
  let [tag, attribute, value] = ['', '', ''];
  let href: string | undefined;
  const open = (): void => visitor.open(tag, href);
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname: (start, end) => ([tag, href] = [nameAt(start, end), undefined]),
      onattribname: (start, end) => ([attribute, value] = [nameAt(start, end), '']),
      onattribdata: (start, end) => (value += html.slice(start, end)),
      onattribentity: (code) => (value += String.fromCodePoint(code)),
      onattribend: () => (href ??= attribute === 'href' ? value : undefined),
      onopentagend: open,
      onselfclosingtag: open,
      onclosetag: (start, end) => visitor.close(nameAt(start, end)),
      ontext: (start, end) => visitor.text(html.slice(start, end)),
      ontextentity: (code) => visitor.text(String.fromCodePoint(code)),
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}

/** What a reader would see of a page, with no markup left. A table's row is one line, with tabs between its cells. */
export function htmlText(html: string, address?: string): HtmlText {
  const links = new Set<string>();
  const titles: string[] = [];
  let base = URL.parse(address ?? '')?.href;
  /** `gap` is written only if more text follows. */
  let [text, gap, unseen] = ['', '', ''];
  let [verbatimDepth, cells, isInTitle] = [0, 0, false];
  const endLine = (): void => {
    if (!gap.endsWith('\n')) gap = '\n';
  };

  visitTags(html, {
    open(name, href) {
      if (unseen) return;
      if (UNSEEN.has(name)) unseen = name;
      if (VERBATIM.has(name)) verbatimDepth++;
      isInTitle = name === 'title';
      if (isInTitle) titles.push('');
      if (name === 'tr') [cells, gap] = [0, '\n'];
      if (name === 'br') gap = gap.endsWith('\n') ? '\n\n' : '\n';
      else if (name === 'td' || name === 'th') gap = cells++ === 0 ? '\n' : gap.endsWith('\t') ? `${gap}\t` : '\t';
      else if ((BLOCKS.has(name) || VERBATIM.has(name)) && !gap.endsWith('\t')) endLine();

      const target = href === undefined ? null : URL.parse(href, base);
      if (!target || !/^https?:$/.test(target.protocol) || target.href.length > 2048) return;
      if (name === 'base') base = target.href;
      else if ((name === 'a' || name === 'area') && links.size < MAX_LINKS) links.add(target.href);
    },
    close(name) {
      if (name === unseen) unseen = '';
      if (unseen) return;
      isInTitle = false;
      if (VERBATIM.has(name) && verbatimDepth > 0) verbatimDepth--;
      if (BLOCKS.has(name) || VERBATIM.has(name) || name === 'br') endLine();
    },
    text(piece) {
      if (unseen) return;
      if (isInTitle) {
        titles[titles.length - 1] += piece;
        return;
      }
      const spaced = verbatimDepth > 0 ? piece.replaceAll('\u00a0', ' ') : piece.replace(/\s+/g, ' ');
      const words = verbatimDepth > 0 ? spaced : spaced.trim();
      if (words !== spaced && spaced.startsWith(' ')) gap ||= ' ';
      if (words === '') return;
      text += (text && gap) + words;
      gap = words !== spaced && spaced.endsWith(' ') ? ' ' : '';
    },
  });
  return { title: titles[0]?.replace(/\s+/g, ' ').trim() || undefined, text: text.trim(), links: [...links] };
}

function declaredDecoder(bytes: Buffer, contentType: string): TextDecoder | undefined {
  const inMarkup = bytes.toString('latin1', 0, 4096).match(/<(?:meta|\?xml)\s[^<>]*/gi) ?? [];
  for (const declaration of [contentType, ...inMarkup]) {
    const label = /(?:charset|encoding) ?= ?["']?([\w:.-]{1,40})/i.exec(declaration)?.[1];
    try {
      // UTF-8 is tried anyway, and UTF-16 shows in the bytes.
      if (label) return /^utf/i.test(label) ? undefined : new TextDecoder(label);
    } catch {
      // An unknown name counts for nothing, as in a browser.
    }
  }
  return undefined;
}

/**
 * A page's characters, by the charset in its `Content-Type` or its markup. A byte-order mark or plainly UTF-8 bytes
 * overrule that, since a page that is saved again keeps its old declaration. Fails if the bytes are not text.
 */
export async function decodePage(bytes: Buffer, contentType = ''): Promise<string> {
  if (bytes.length === 0) return '';
  const isUnicode = /^(fffe|feff|efbbbf)/.test(bytes.toString('hex', 0, 3)) || (isUtf8(bytes) && !isAscii(bytes));
  const decoder = isUnicode || bytes.subarray(0, 4096).includes(0) ? undefined : declaredDecoder(bytes, contentType);
  return decoder?.decode(bytes) ?? joined(decodeText(Readable.from([bytes]), { allowsMarkup: true }));
}

import { Tokenizer } from 'htmlparser2';

interface Visitor {
  /** `attributes` is good only during the call. */
  open(name: string, attributes: Map<string, string>): void;
  close(name: string): void;
  text(text: string): void;
}

/**
 * Walks HTML or XML, with names in lower case. The library's `Parser` keeps a stack, which takes quadratic time on
 * deep nesting; its tokenizer keeps none.
 */
export function visitTags(markup: string, visitor: Visitor, { xmlMode = false } = {}): void {
  const nameAt = (start: number, end: number): string => markup.slice(start, end).toLowerCase();
  const ignore = (): void => {};
  const attributes = new Map<string, string>();
  let [tag, attribute, value] = ['', '', ''];
  const tokenizer = new Tokenizer(
    { xmlMode },
    {
      onopentagname(start, end) {
        tag = nameAt(start, end);
        attributes.clear();
      },
      onattribname: (start, end) => ([attribute, value] = [nameAt(start, end), '']),
      onattribdata: (start, end) => (value += markup.slice(start, end)),
      onattribentity: (code) => (value += String.fromCodePoint(code)),
      onattribend: () => attributes.has(attribute) || attributes.set(attribute, value),
      onopentagend: () => visitor.open(tag, attributes),
      onselfclosingtag() {
        visitor.open(tag, attributes);
        if (xmlMode) visitor.close(tag);
      },
      onclosetag: (start, end) => visitor.close(nameAt(start, end)),
      ontext: (start, end) => visitor.text(markup.slice(start, end)),
      ontextentity: (code) => visitor.text(String.fromCodePoint(code)),
      oncdata: (start, end, offset) => xmlMode && visitor.text(markup.slice(start, end - offset)),
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(markup);
  tokenizer.end();
}

import { getManyValues, isMany, none } from 'stream-chain/defs.js';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { ExplainedError, messageOf } from '../errors.ts';

const LIMITS = { maxDepth: 64, maxPackedLength: 2 ** 20 };
const MAX_TOKENS_PER_ITEM = 200_000;

async function* tokenise(text: AsyncIterable<string>): AsyncGenerator<Token[]> {
  const parse = jsonParser({ ...LIMITS, streamValues: false });
  const feed = (chunk: string | typeof none): Token[] => {
    try {
      const tokens = parse(chunk as string);
      return isMany(tokens) ? getManyValues(tokens) : [];
    } catch (error) {
      throw new ExplainedError(`the JSON is cut off or malformed (${messageOf(error)})`);
    }
  };
  for await (const chunk of text) yield feed(chunk);
  // `none` tells the parser that the text has ended.
  yield feed(none);
}

export interface JsonItems {
  items: unknown[];
  /** Which of the document's lists they are from, counted from 0. */
  list: number;
  /** The strings and numbers that come before the list, in the object that holds it. */
  heading: Map<string, string>;
  /** Gains those that come after it too, as the reading goes on. */
  siblings: Map<string, string>;
}

/**
 * Streams, in groups, the items of every array at one of `paths`. A path is the keys that lead to it, with `*` for
 * each item of an array on the way. Every array that is found gives at least one group.
 */
export async function* readJsonLists(text: AsyncIterable<string>, paths: string[][]): AsyncGenerator<JsonItems> {
  const item = new Assembler();
  const parents: { key: string; siblings: Map<string, string> }[] = [];
  const isWanted = (path: string[]): boolean =>
    path.length === parents.length && parents.every(({ key }, depth) => key === path[depth]);
  let group: JsonItems | undefined;
  let [lists, itemTokens] = [0, 0];

  for await (const tokens of tokenise(text)) {
    for (const token of tokens) {
      const parent = parents.at(-1);
      if (group && item.depth === 0 && token.name === 'endArray') {
        yield group;
        group = undefined;
      } else if (group) {
        if (++itemTokens > MAX_TOKENS_PER_ITEM) throw new ExplainedError('one record in the JSON is far too large');
        item.consume(token);
        if (item.depth > 0) continue;
        group.items.push(item.current);
        itemTokens = 0;
      } else if (token.name === 'startArray' && paths.some(isWanted)) {
        const siblings = parent?.siblings ?? new Map();
        group = { items: [], list: lists++, heading: new Map(siblings), siblings };
      } else if (token.name === 'startObject' || token.name === 'startArray') {
        parents.push({ key: '*', siblings: new Map() });
      } else if (token.name === 'endObject' || token.name === 'endArray') {
        parents.pop();
      } else if (parent && token.name === 'keyValue') {
        parent.key = token.value;
      } else if (parent && (token.name === 'stringValue' || token.name === 'numberValue')) {
        if (parent.siblings.size < 100) parent.siblings.set(parent.key, token.value);
      }
    }
    if (!group) continue;
    yield group;
    group = { ...group, items: [] };
  }
}

/**
 * Streams the items of a JSON array in groups: the whole document, or its top-level `property`.
 * Top-level strings and numbers that come before the array are put in `heading`.
 * A document without that array fails, so that an error body never reads as an empty feed.
 */
export async function* readJsonArray(
  text: AsyncIterable<string>,
  property?: string,
  heading = new Map<string, string>(),
): AsyncGenerator<unknown[]> {
  let isFound = false;
  for await (const group of readJsonLists(text, [property === undefined ? [] : [property]])) {
    for (const [key, value] of group.heading) heading.set(key, value);
    isFound = true;
    yield group.items;
  }
  if (!isFound)
    throw new ExplainedError(property ? `expected a JSON object with a "${property}" list` : 'expected a JSON list');
}

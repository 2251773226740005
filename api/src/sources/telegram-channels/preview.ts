import type { CheerioAPI } from 'cheerio/slim';
import { Parser } from 'htmlparser2';
import type { RawMessage } from '#core/ingest/collected-items.ts';
import { ExplainedError } from '#platform/errors.ts';
import { type HtmlText, htmlText } from '#platform/files/html-text.ts';
import { parseTimestamp } from '#platform/time.ts';

const MAX_NESTING = 200;
const SHOWN_TEXTS = [
  '.tgme_widget_message_text:not(.tgme_widget_message_text *)',
  '.tgme_widget_message_poll_question',
  '.tgme_widget_message_poll_option_text',
  '.link_preview_title',
  '.link_preview_description',
].join(', ');

export const MAX_PREVIEW_BYTES = 2 * 2 ** 20;

type Post = Omit<RawMessage, 'date'> & { date: Date | undefined };

interface Preview {
  /** Undefined for one that has no number. */
  posts: (Post | undefined)[];
  hasEarlier: boolean;
}

/** More than a post has characters, each of which may be an emoji's tag. */
const MAX_SIBLINGS = 5000;

/** A tree takes quadratic time in its depth to build and in its width to search, and hides that a post was cut short. */
function checkMarkup(html: string): void {
  const countsAbove: number[] = [];
  let siblings = 0;
  const parser = new Parser({
    onopentagname() {
      if (++siblings > MAX_SIBLINGS) throw new ExplainedError(`one of its tags holds more than ${MAX_SIBLINGS} others`);
      if (countsAbove.push(siblings) > MAX_NESTING)
        throw new ExplainedError(`its tags nest more than ${MAX_NESTING} deep`);
      siblings = 0;
    },
    onclosetag() {
      siblings = countsAbove.pop() ?? 0;
    },
  });
  parser.write(html);
  if (countsAbove.length > 0 && html.includes('tgme_widget_message') && !/<\/html>/i.test(html))
    throw new ExplainedError('the page is cut off');
}

function readPost($: CheerioAPI, post: ReturnType<CheerioAPI>): Post | undefined {
  const [, name, id] = /^(\w{1,64})\/(\d{1,15})$/.exec(post.attr('data-post') ?? '') ?? [];
  if (!name) return undefined;
  // What it replies to is another post's text.
  post.find('.tgme_widget_message_reply').remove();
  const partsOf = (selector: string): HtmlText[] =>
    post
      .find(selector)
      .toArray()
      .map((part) => htmlText($(part).html() ?? ''));
  const parts = partsOf(SHOWN_TEXTS);
  const signature = partsOf('.tgme_widget_message_from_author')[0]?.text;
  return {
    messageId: Number(id),
    channel: { userName: name, title: partsOf('.tgme_widget_message_owner_name')[0]?.text },
    sender: signature ? { title: signature } : undefined,
    date: parseTimestamp(post.find('.tgme_widget_message_date time').attr('datetime') ?? ''),
    text: parts.map(({ text }) => text).join('\n'),
    links: parts.flatMap(({ links }) => links),
    attachments: partsOf('.tgme_widget_message_document_title').map(({ text }) => ({ name: text })),
  };
}

export async function parsePreview(html: string): Promise<Preview> {
  checkMarkup(html);
  // On demand: the library is large, and every command lists the sources.
  const { load } = await import('cheerio/slim');
  const $ = load(html);
  const posts = $('.tgme_widget_message:not(.tgme_widget_message *)').toArray();
  if (posts.length === 0 && $('.tgme_channel_history').length === 0)
    throw new ExplainedError('this is not the web preview of a public Telegram channel');
  return { posts: posts.map((post) => readPost($, $(post))), hasEarlier: $('a[data-before]').length > 0 };
}

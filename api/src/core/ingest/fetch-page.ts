import type { Context } from '#platform/context.ts';
import type { HtmlText } from '#platform/files/html-text.ts';

/** A page's text, not yet masked. Throws when it is blocked, unreachable, too large or not text. */
export async function fetchPage(_context: Context, _url: string, _signal?: AbortSignal): Promise<HtmlText> {
  throw new Error('not written');
}

import { DomUtils, parseDocument } from 'htmlparser2';

export interface HtmlText {
  title: string | undefined;
  text: string;
  /** Absolute http and https addresses. */
  links: string[];
}

/** What a reader would see of a page, with no markup left. */
export function htmlText(html: string, _address?: string): HtmlText {
  return { title: undefined, text: DomUtils.innerText(parseDocument(html).children), links: [] };
}

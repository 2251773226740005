// Each chat service has a form of text in which nothing is markup, a mention or a link. Findings go in that.
import { oneLine } from '#platform/files/tidy.ts';
import type { NoticeMessage } from './notice-message.ts';

const MAX_LINE_LENGTH = 400;
/** Telegram takes 4,096 characters in a message, and Slack 3,000 in a block. */
const MAX_SECTION_LENGTH = 1800;

function fitted(text: string): string {
  const line = oneLine(text, MAX_LINE_LENGTH + 1);
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()}…` : line;
}

/** The heading has the full count, so lines that do not fit can be left to the dashboard. */
function linesOf(
  { heading, text, items = [] }: NoticeMessage['sections'][number],
  escaped = (line: string): string => line,
): string[] {
  const lines = [escaped(fitted(heading ?? text ?? ''))];
  for (const item of items.map((each) => `• ${escaped(fitted(each))}`)) {
    if ([...lines, item].join('\n').length > MAX_SECTION_LENGTH) return [...lines, '…'];
    lines.push(item);
  }
  return lines;
}

export function telegramBody({ subject, sections, action }: NoticeMessage, link: string): object {
  // Telegram finds links, @names and /commands in any text but a preformatted block.
  const inert = [fitted(subject), ...sections.map((section) => linesOf(section).join('\n'))].join('\n\n');
  return {
    text: `${inert}\n${action.label}: ${link}`,
    entities: [{ type: 'pre', offset: 0, length: inert.length }],
    link_preview_options: { is_disabled: true },
  };
}

/** Slack asks for these three to be escaped in every text object, and that counts towards a block's length. */
export function slackBody({ subject, sections, action }: NoticeMessage, link: string): object {
  const escaped = (text: string): string =>
    text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const plain = (text: string): object => ({ type: 'section', text: { type: 'plain_text', text, emoji: false } });
  return {
    text: escaped(fitted(subject)),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      plain(escaped(fitted(subject))),
      ...sections.map((section) => plain(linesOf(section, escaped).join('\n'))),
      { type: 'section', text: { type: 'mrkdwn', text: `<${link}|${action.label}>` } },
    ],
  };
}

export function teamsBody({ subject, sections, action }: NoticeMessage, link: string): object {
  // A TextBlock reads Markdown, and a TextRun does not.
  const run = (text: string, weight = 'Default'): object => ({
    type: 'RichTextBlock',
    inlines: [{ type: 'TextRun', text, weight }],
  });
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: [run(fitted(subject), 'Bolder'), ...sections.flatMap((section) => linesOf(section)).map((line) => run(line))],
    actions: [{ type: 'Action.OpenUrl', title: action.label, url: link }],
  };
  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
  };
}

import type { Locale } from '#shared/catalog/locales.ts';
import { oneLine } from '../files/tidy.ts';

/** A mail as plain strings, so that nothing from a leak can become markup or a header. */
export interface MailContent {
  locale: Locale;
  subject: string;
  sections: { heading?: string; text?: string; items?: string[] }[];
  /** `path` is joined to PUBLIC_URL when the mail is sent. */
  action?: { label: string; path: string };
  footer: string;
  /** `page` is for the reader; a mail program POSTs to `oneClick` (RFC 8058). Both are paths. */
  unsubscribe?: { label: string; page: string; oneClick: string };
  /** Sent with the mail, and no part of what is rendered. */
  attachment?: { name: string; contentType: string; base64: string };
}

export interface RenderedMail {
  subject: string;
  text: string;
  html: string;
}

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const wholeLine = (text: string): string => oneLine(text, text.length);

function sectionText({ heading, text, items = [] }: MailContent['sections'][number]): string {
  return [heading, text, ...items.map((item) => `- ${item}`)]
    .flatMap((line) => (line ? wholeLine(line) : []))
    .join('\n');
}

function sectionHtml({ heading, text, items }: MailContent['sections'][number]): string {
  return [
    heading ? `<h2 style="font-size:16px;margin:24px 0 8px">${escapeHtml(heading)}</h2>` : '',
    text ? `<p>${escapeHtml(text)}</p>` : '',
    items ? `<ul style="padding-left:20px">${items.map((item) => `<li>${escapeHtml(item)}</li>`).join('')}</ul>` : '',
  ].join('');
}

const BUTTON =
  'background:#00c6ff;color:#131826;font-weight:600;padding:10px 18px;border-radius:6px;text-decoration:none';

export function renderMail(content: MailContent, publicUrl: string): RenderedMail {
  const { locale, subject, sections, action, footer, unsubscribe } = content;
  const anchor = (label: string, path: string, style: string): string =>
    `<a href="${escapeHtml(publicUrl + path)}" style="${style}">${escapeHtml(label)}</a>`;
  return {
    subject: wholeLine(subject),
    text: [
      ...sections.map(sectionText),
      ...(action ? [`${action.label}: ${publicUrl}${action.path}`] : []),
      wholeLine(footer),
      ...(unsubscribe ? [`${unsubscribe.label}: ${publicUrl}${unsubscribe.page}`] : []),
    ].join('\n\n'),
    html: `<!doctype html><html lang="${locale}"><body style="margin:0;background:#f3f6fb">
<div style="max-width:600px;margin:auto;background:#fff;color:#131826;font:15px/1.6 system-ui,sans-serif">
<div style="background:#131826;color:#00c6ff;font-size:20px;font-weight:700;padding:16px 24px">Ronda</div>
<div style="padding:8px 24px 24px">${sections.map(sectionHtml).join('')}
${action ? `<p style="margin:24px 0">${anchor(action.label, action.path, BUTTON)}</p>` : ''}
<p style="color:#55607a;font-size:13px">${escapeHtml(footer)} ${unsubscribe ? anchor(unsubscribe.label, unsubscribe.page, 'color:#55607a') : ''}</p></div></div></body></html>`,
  };
}

export function headersOf({ unsubscribe }: MailContent, publicUrl: string): Record<string, string> {
  return {
    'Auto-Submitted': 'auto-generated',
    ...(unsubscribe && {
      'List-Unsubscribe': `<${publicUrl}${unsubscribe.oneClick}>`,
      'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
    }),
  };
}

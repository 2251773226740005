import { PASSWORD_MASK } from '../catalog/credentials.ts';

/** Tabs, or what a chat or a converter has made of them. */
const GAP = String.raw`[ \t:;|,]{1,8}`;
const FLAGS = String.raw`[ \t:;|,](?:TRUE|FALSE)${GAP}/[^\s:;|,]{0,256}${GAP}(?:TRUE|FALSE)`;
const HAS_FLAGS = new RegExp(FLAGS, 'i');
const NETSCAPE_LINE = new RegExp(
  String.raw`(${FLAGS}(?:\t-?[\d.]{0,24}\t[^\t\r\n]{0,256}\t|${GAP}-?[\d.]{1,24}${GAP}[^\s:;|,]{1,256}${GAP}))\S.*`,
  'gi',
);
const HEADER = /(\bCookies?["']? ?[:=] ?["']?[\w.%$-]{1,80}=)[^\s;]+(?:; ?[^\s;]+){0,200}/gi;
const JSON_VALUE = /("(?:value|content raw)"\s{0,9}:\s{0,9}")[^"\\\n]*(?:\\.[^"\\\n]*){0,999}/gi;
const JSON_NAME = /"name(?: raw)?"\s{0,9}:/i;
const JSON_ATTRIBUTE = /"(?:domain|host(?: raw|_key|Only)?|http_?Only|sameSite|secure|expir\w{1,12})"\s{0,9}:/i;
const NEAR = 400;

/** A line of a Netscape cookie file, which has the shape of `site login password`. */
export const isCookieLine = (line: string): boolean => HAS_FLAGS.test(line);

/** Hides the values in Netscape cookie lines, `Cookie` headers and browsers' JSON exports. */
export function maskCookies(raw: string): string {
  const text = raw.replace(NETSCAPE_LINE, `$1${PASSWORD_MASK}`).replace(HEADER, `$1${PASSWORD_MASK}`);
  return text.replace(JSON_VALUE, (whole, key: string, at: number) => {
    const [before, after] = [
      text.slice(Math.max(0, at - NEAR), at),
      text.slice(at + whole.length, at + whole.length + NEAR),
    ];
    const others = before.slice(before.lastIndexOf('{') + 1) + after.split('}', 1)[0];
    return whole !== key && JSON_NAME.test(others) && JSON_ATTRIBUTE.test(others) ? key + PASSWORD_MASK : whole;
  });
}

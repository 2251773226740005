import { expect, test } from 'vitest';
import { renderMail } from '../mail/render.ts';
import { oneLine } from './tidy.ts';

test.each([
  ['line breaks of every kind', ' a\r\nb\u2028c\v\td ', 'a b c d'],
  ['direction marks and terminal colours', 'a\u202e \u001b[31mb \0 c', 'a b c'],
  ['no half of an emoji', '😀'.repeat(9), '😀'.repeat(8)],
])('one line: %s', (_name, text, line) => expect(oneLine(text, 8)).toBe(line));

test("outside text cannot reverse a mail's subject", () => {
  const content = { locale: 'id', subject: 'PT \u202eContoh\r\nBcc: a', sections: [], footer: '' };
  expect(renderMail(content, '').subject).toBe('PT Contoh Bcc: a');
});

import { stripVTControlCharacters } from 'node:util';

/** Text from outside: no control or direction characters, no stray spaces, and a bounded length. */
export function tidy(text: string, maxLength: number): string {
  const visible = stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '');
  return visible.trim().slice(0, maxLength).toWellFormed().normalize();
}

/**
 * The same on one line, so that it cannot add one to a message. It is cut between characters, because MySQL refuses
 * half an emoji in JSON.
 */
export function oneLine(text: string, maxCharacters = 300): string {
  const line = tidy(text.replace(/\s+/g, ' '), 2 * maxCharacters).replace(/ +/g, ' ');
  return [...line].slice(0, maxCharacters).join('');
}

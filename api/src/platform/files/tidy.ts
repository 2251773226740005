import { stripVTControlCharacters } from 'node:util';

/** Text from outside: no control or direction characters, no stray spaces, and a bounded length. */
export function tidy(text: string, maxLength: number): string {
  const visible = stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '');
  return visible.trim().slice(0, maxLength).toWellFormed().normalize();
}

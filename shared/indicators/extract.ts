import type { Indicator } from './indicator.ts';

/** Each indicator in a text, once, in the order of first appearance. */
export function extractIndicators(_text: string): Indicator[] {
  return [];
}

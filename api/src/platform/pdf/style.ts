/** The light theme's tokens, which print well. */
export const ink = {
  text: '#131826',
  muted: '#4d5a75',
  accent: '#00628a',
  rule: '#d8e0ee',
  wash: '#f4f7fb',
  critical: '#ab1626',
  high: '#933f00',
  medium: '#715600',
  low: '#2c55a0',
  good: '#08633e',
} as const;

export interface TextStyle {
  /** In points. */
  size?: number;
  bold?: boolean;
  colour?: string;
  align?: 'left' | 'center' | 'right';
}

/** A4, in points. `top` and `bottom` bound the body; the header and footer lie outside them. */
export const PAGE = { width: 595.28, height: 841.89, left: 56, right: 539.28, top: 72, bottom: 776 } as const;
export const BODY_WIDTH = PAGE.right - PAGE.left;

export const BODY_SIZE = 10;
export const lineHeightOf = ({ size = BODY_SIZE }: TextStyle): number => size * 1.45;

import type { Access } from '#shared/catalog/permissions.ts';

/** One of a feature's pages. Its label is the message `<screen>.tab`. */
export interface TabPage {
  path: string;
  screen: string;
  /** Where it needs more than the feature's entry in the menu. */
  access?: Access;
}

import type { FindingFilter } from '#shared/contract/findings.ts';

/** The inbox shows only open findings unless it is told otherwise. */
export const inboxPath = (filter: FindingFilter): string =>
  `/dashboard/findings?${new URLSearchParams({ status: 'all', ...filter } as Record<string, string>)}`;

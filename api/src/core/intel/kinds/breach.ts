import { domainEntries } from '../index-keys.ts';
import { claimEntries } from '../leak-claims.ts';
import type { KindDefinition } from '../record-kinds.ts';

/** What else Have I Been Pwned can say of a breach, by its own names. */
export const breachMarks = [
  'IsFabricated',
  'IsRetired',
  'IsSpamList',
  'IsMalware',
  'IsSubscriptionFree',
  'IsStealerLog',
] as const;

export interface Breach {
  name: string;
  title: string;
  breachDate: string;
  domains?: string[];
  description?: string;
  accounts?: number;
  dataClasses?: string[];
  isVerified: boolean;
  isSensitive: boolean;
  marks?: (typeof breachMarks)[number][];
  logo?: string;
}

export const breachKind: KindDefinition<Breach> = {
  index: ({ title, domains = [], description }) => ({
    text: [title, ...domains, description],
    entries: [...domainEntries(domains), ...claimEntries({ victim: title, domains })],
  }),
};

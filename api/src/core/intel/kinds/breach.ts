import { domainEntries } from '../index-keys.ts';
import { claimEntries } from '../leak-claims.ts';
import type { KindDefinition } from '../record-kinds.ts';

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
}

export const breachKind: KindDefinition<Breach> = {
  index: ({ title, domains = [], description }) => ({
    text: [title, ...domains, description],
    entries: [...domainEntries(domains), ...claimEntries({ victim: title, domains })],
  }),
};

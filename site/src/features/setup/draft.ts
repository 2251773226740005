import { DEFAULT_TIME_ZONE } from '#shared/catalog/locales.ts';
import type { FeedDescription } from '#shared/contract/sources.ts';
import type { Action } from '#site/lib/use-action.ts';

/** The set-up form as it is being filled in. */
export interface Draft {
  name: string;
  email: string;
  password: string;
  confirmation: string;
  organisationName: string;
  timeZone: string;
  domains: string;
  approveDomains: boolean;
  brands: string;
  feeds: string[];
  sampleData: boolean;
}

export const EMPTY_DRAFT: Draft = {
  name: '',
  email: '',
  password: '',
  confirmation: '',
  organisationName: '',
  timeZone: DEFAULT_TIME_ZONE,
  domains: '',
  approveDomains: true,
  brands: '',
  feeds: [],
  sampleData: false,
};

export interface StepProps {
  draft: Draft;
  change(changes: Partial<Draft>): void;
  errors: Action['errors'];
  feeds: FeedDescription[];
}

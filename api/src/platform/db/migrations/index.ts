import type { Migration } from '../schema.ts';
import { accounts } from './app/001-accounts.ts';
import { services } from './app/002-services.ts';
import { findings } from './app/003-findings.ts';
import { intelligence } from './corpus/001-intelligence.ts';

// Append only: a released migration is never edited.
export const appMigrations: Migration[] = [accounts, services, findings];
export const corpusMigrations: Migration[] = [intelligence];

import { z } from 'zod';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { jsonListParser } from '#core/ingest/json-feed.ts';
import type { Source } from '#core/ingest/source.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { DAY, HOUR } from '#platform/time.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import { breach, toBreach } from '../hibp-breaches/source.ts';
import { lookUpAccounts } from './look-up.ts';

/** An entry of the catalogue, with the addresses that were found in it. */
const exposure = breach.extend({ Accounts: z.array(z.string().transform(normaliseEmail).pipe(z.string())) });

function toRecord(row: z.infer<typeof exposure>): IntelRecord<'breach'> {
  const credentials = row.Accounts.map((login) => ({
    login,
    isEmail: true,
    password: '',
    secretKind: 'none' as const,
  }));
  return { ...toBreach(row), credentials };
}

export const source: Source = {
  id: 'hibp-accounts',
  title: 'Have I Been Pwned accounts',
  module: import.meta.url,
  yields: 'credential',
  datasetKind: 'breach',
  read: eachTextFile(jsonListParser({ row: exposure, toRecord })),
  feed: {
    url: 'https://haveibeenpwned.com/api/v3',
    key: 'required',
    interval: DAY,
    shortestInterval: HOUR,
    // The smallest plan allows ten requests a minute.
    requestGap: 6100,
    licence: 'CC BY 4.0',
    homepage: 'https://haveibeenpwned.com',
    fetch: lookUpAccounts,
  },
};

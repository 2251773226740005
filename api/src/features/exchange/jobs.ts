import type { Context } from '#platform/context.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { DAY, fromNow, MINUTE } from '#platform/time.ts';
import { catchUp } from './journal/catch-up.ts';
import { forgetWithdrawn, selectJournals } from './journal/journal.ts';

/** A reader that stays away for longer has to start afresh. */
const WITHDRAWALS_KEPT = 180 * DAY;

/** Keeps the journals that are in use up to date, so that a request finds little left to do. */
export const publishJob: JobKind<Context> = {
  name: 'publish feeds',
  every: MINUTE,
  async run(context, { signal }) {
    for (const journal of await selectJournals(context.db)) await catchUp(context, journal, signal);
  },
};

export const forgetJob: JobKind<Context> = {
  name: 'forget withdrawals',
  every: DAY,
  async run({ db }) {
    for (const journal of await selectJournals(db)) await forgetWithdrawn(db, journal, fromNow(-WITHDRAWALS_KEPT));
  },
};

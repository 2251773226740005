import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '#platform/context.ts';
import { chunksOf, raw, sql } from '#platform/db/sql.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { engineOf } from '#platform/db/whole/engine-of.ts';
import { describeOwn } from '#platform/db/whole/own-tables.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { type ErasureCounts, type ErasurePlace, erasurePlaces } from '#shared/catalog/upkeep.ts';
import { users } from '../access/users.ts';
import { type Actor, recordActivity } from '../audit/activity.ts';
import { recordForOperator } from '../audit/for-operator.ts';
import { withInbox } from '../findings/inbox.ts';
import { writeCorpus } from '../intel/corpus-write.ts';
import { loginHashOf } from '../intel/credential.ts';
import { RECORD_TEXT } from '../intel/record-reader.ts';
import { ROWS_PER_STEP, removeEmptyCounts, unsaveItems } from '../intel/remove-rows.ts';
import { refuse } from '../refusal.ts';
import { eraseCredentials, LOGIN_COLUMNS, type Login, type OwnCredentials, withOwnDevices } from './credentials.ts';
import { erasedAt, rememberErased } from './erased-addresses.ts';
import { eraseMention, findMentions, type Mention } from './mentions.ts';
import { redactRecords } from './records.ts';
import { findSealedMentions } from './sealed-mentions.ts';

/** Beside every table of organisations' rows. File names and error messages can hold an address. */
const ALSO_SEARCHED = { db: ['jobs'], corpus: ['datasets', 'rejected_rows'] };
/** An account, and the officer whom an organisation names in its notices, are for the organisation to change. */
const SPARED = ['users', 'incident_profiles'];

const PLACES: [tables: RegExp, place: ErasurePlace][] = [
  [/^(finding|sighting|patrol_result)/, 'findings'],
  [/^(target_email|owner_consent|checker_|channels)/, 'lists'],
  [/^incident/, 'incidents'],
  [/^(outbox|deliveries|broadcast)/, 'mail'],
  [/^searches/, 'searches'],
  [/^activity/, 'activity'],
];

export interface ErasurePreview {
  counts: ErasureCounts;
  /** While it has one, it cannot be erased. */
  hasAccount: boolean;
  erasedAt: Date | null;
}

async function findOwnCredentials({ corpus, vault }: Context, email: string): Promise<OwnCredentials> {
  const logins = await corpus.select<Login>(sql`
    SELECT ${LOGIN_COLUMNS} FROM credentials ${raw(corpus.dialect.forceIndex('credentials_by_login'))}
    WHERE login_hash = ${loginHashOf(vault, email)}`);
  return withOwnDevices(
    corpus,
    logins.filter(({ login }) => login.toLowerCase() === email),
  );
}

async function findAllMentions(context: Context, email: string): Promise<Mention[]> {
  let mentions: Mention[] = [];
  for (const table of await describeOwn(await engineOf(context, context.settings))) {
    const { name, columns } = table;
    const isOfOrganisations = columns.some((column) => column.name === 'organisation_id') && !SPARED.includes(name);
    const isInApp = isOfOrganisations || ALSO_SEARCHED.db.includes(name);
    if (isInApp || ALSO_SEARCHED.corpus.includes(name))
      mentions = mentions.concat(await findMentions(isInApp ? context.db : context.corpus, table, email));
    mentions = mentions.concat(await findSealedMentions(context, table, email));
  }
  return mentions;
}

/** A finding or an incident counts once, however many of its rows have the address. */
function countsOf({ credentialIds, deviceIds }: OwnCredentials, records: number, mentions: Mention[]): ErasureCounts {
  const things = new Map(erasurePlaces.map((place) => [place, new Set<string>()]));
  for (const { table, row } of mentions) {
    const place = PLACES.find(([tables]) => tables.test(table.name))?.[1] ?? 'other';
    const whole = place === 'findings' ? row.finding_id : place === 'incidents' ? row.incident_id : undefined;
    things.get(place)?.add(whole ? `${place} ${whole}` : `${table.name} ${table.key.map((column) => row[column])}`);
  }
  const counts = Object.fromEntries([...things].map(([place, each]) => [place, each.size])) as ErasureCounts;
  return { ...counts, credentials: credentialIds.length, devices: deviceIds.length, records };
}

const hasAccount = async ({ db }: Context, email: string): Promise<boolean> =>
  (await users(db).count({ where: { email, organisationId: ANY_ORGANISATION } })) > 0;

/** Changes nothing, and tells of no organisation. */
export async function preview(context: Context, email: string): Promise<ErasurePreview> {
  const records = await redactRecords(context.corpus, email, { isPreview: true });
  return {
    counts: countsOf(await findOwnCredentials(context, email), records, await findAllMentions(context, email)),
    hasAccount: await hasAccount(context, email),
    erasedAt: await erasedAt(context, email),
  };
}

/** Resolves to the mentions that were there at first. */
async function eraseMentions(context: Context, email: string): Promise<Mention[]> {
  const { db } = context;
  // A watch or a patrol that has read the person and not yet committed must read again.
  for (const table of ['watches', 'patrols']) await db.execute(sql`UPDATE ${raw(table)} SET version = version + 1`);
  const found = await findAllMentions(context, email);
  // A notice may have been written from a finding just before that went, so it ends only on finding nothing.
  for (let left = found, round = 1; left.length > 0; left = await findAllMentions(context, email), round++) {
    if (round > 5) throw refuse(409, 'erasure_contested');
    for (const [organisationId, own] of Map.groupBy(left, ({ row }) => row.organisation_id)) {
      const eraseAll = async (): Promise<void> => {
        for (const mention of own) await eraseMention(mention);
      };
      await (organisationId ? withInbox(db, Number(organisationId), eraseAll) : eraseAll());
    }
  }
  return found;
}

/** So that what was erased is gone from the files too, and not only from the tables. It can take minutes. */
export const purgeJob: JobKind<Context> = {
  name: 'purge erased data',
  async run(context, { signal }) {
    await removeEmptyCounts(context.corpus);
    await context.corpus.purge(RECORD_TEXT);
    const engine = await engineOf(context, context.settings);
    while (!(await engine.purgeLogs())) await sleep(200, undefined, { signal });
  },
};

/** Safe to repeat after a failure. Without an operator it is the command line's doing. The log never has the address. */
export async function erase(context: Context, email: string, operator?: Actor): Promise<ErasureCounts> {
  const { db, corpus, log } = context;
  if (await hasAccount(context, email)) throw refuse(409, 'erasure_has_account');

  const { own, gone } = await writeCorpus(corpus, async () => {
    await rememberErased(context, email);
    const found = await findOwnCredentials(context, email);
    return { own: found, gone: await eraseCredentials(corpus, found) };
  });
  for (const some of chunksOf(gone, ROWS_PER_STEP)) await unsaveItems(db, some, 'credentials');
  const records = await redactRecords(corpus, email, { isPreview: false });
  const mentions = await eraseMentions(context, email);

  const counts = countsOf(own, records, mentions);
  const details = { total: Object.values(counts).reduce((sum, count) => sum + count) };
  await (operator
    ? recordActivity(db, operator, 'personErased', details)
    : recordForOperator(db, 'personErased', details));
  // An organisation is told why something of its own has gone.
  for (const id of new Set(mentions.map(({ row }) => Number(row.organisation_id))))
    if (id && id !== operator?.organisationId)
      await recordActivity(db, { ...operator, organisationId: id }, 'personErasedHere');
  log.info(counts, 'a person was erased');
  return counts;
}

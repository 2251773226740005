// Checks of an installation that has opened.
import { troubleOf } from '#core/ingest/feed-health.ts';
import { loadFeedSettings, missingSetting } from '#core/ingest/feeds.ts';
import { datasetIdentity } from '#core/ingest/import-options.ts';
import type { FeedSource } from '#core/ingest/source.ts';
import { datasets } from '#core/intel/datasets.ts';
import { searchIndexStatus } from '#core/search-index/status.ts';
import { holdingsOf } from '#platform/backup/holdings.ts';
import type { Context } from '#platform/context.ts';
import { keyFileIn } from '#platform/crypto/secret-key.ts';
import { sql } from '#platform/db/sql.ts';
import { engineOf } from '#platform/db/whole/engine-of.ts';
import { messageOf } from '#platform/errors.ts';
import { loadMailServer } from '#platform/mail/mail-server.ts';
import { mails } from '#platform/mail/outbox.ts';
import { verifySmtp } from '#platform/net/smtp.ts';
import { fromNow, MINUTE } from '#platform/time.ts';
import { feedSources } from '#sources/registry.ts';
import { jobsState } from '../state.ts';
import { isOpenToOthers } from './machine.ts';
import { fault, ok, orOk, type Verdict, warning } from './verdict.ts';

const WORKER_SILENCE = 2 * MINUTE;

const firstLine = (text: string | null | undefined): string =>
  text?.split('\n')[0]?.slice(0, 200) ?? 'no cause is known';

export async function checkDatabase(context: Context, isThorough: boolean): Promise<Verdict[]> {
  const engine = await engineOf(context, context.settings);
  const faults = await engine.faults(isThorough);
  // A write that changes nothing still needs the right to write.
  if (faults.length === 0)
    await context.db.execute(sql`UPDATE installation SET value = value WHERE name = 'key check'`);
  const isEmpty = faults.length === 0 && !(await holdingsOf(context));
  return orOk(
    [...faults.map(fault), isEmpty && warning('it is empty; set Ronda up, or check RONDA_DATA_DIR and DATABASE_URL')],
    `${engine.name} can be read and written, and is up to date`,
  );
}

export async function checkKey({ settings, vault }: Context): Promise<Verdict[]> {
  const file = keyFileIn(settings.dataDir);
  const rotations = vault.earlier.length > 0 ? `, and has been rotated ${vault.earlier.length} time(s)` : '';
  return orOk(
    [isOpenToOthers(file) && warning(`any user of this machine may read ${file}; chmod 600 it`)],
    `${settings.secretKey ? 'RONDA_SECRET_KEY' : 'secret.key'} is the database's key${rotations}`,
  );
}

export async function checkMail(context: Context): Promise<Verdict[]> {
  const { db, resolver, settings } = context;
  const { url } = await loadMailServer(context);
  const waiting = `${await mails(db).count({ where: { status: 'waiting' } })} message(s) wait in the outbox`;
  if (!url)
    return [warning(`no mail server is set, and ${waiting}; set SMTP_URL, or one under Operator > Installation`)];
  const { host } = new URL(url);
  try {
    await verifySmtp(url, resolver, settings.offline);
    return [ok(`${host} answers; ${waiting}`)];
  } catch (error) {
    const setting = settings.smtpUrl ? 'SMTP_URL' : 'the mail server under Operator > Installation';
    return [fault(`cannot use ${host} (${firstLine(messageOf(error))}), and ${waiting}; check ${setting}`)];
  }
}

export async function checkOpenSearch(context: Context): Promise<Verdict[]> {
  const status = await searchIndexStatus(context);
  if (!status) return [ok('not set, so the database answers text searches')];
  const { state, waiting, problem } = status;
  if (state === 'unreachable') return [fault(`it cannot be used (${firstLine(problem)}); check OPENSEARCH_URL`)];
  if (state === 'current') return [ok('it answers, and is up to date')];
  const lag = state === 'building' ? 'its index is not built yet' : `it is ${waiting} change(s) behind`;
  return [warning(`${lag}; a worker catches it up, or run \`ronda reindex\``)];
}

export async function checkWorkers({ db }: Context): Promise<Verdict[]> {
  const { lastSeenAt, all } = await jobsState(db);
  const isSilent = !lastSeenAt || lastSeenAt < fromNow(-WORKER_SILENCE);
  const since = lastSeenAt ? `since ${lastSeenAt.toISOString()}` : 'yet';
  const failed = all
    .filter(({ state }) => state === 'failed')
    .map(({ name, failReason, isRepeating }) =>
      (isRepeating ? fault : warning)(`"${name}" failed (${firstLine(failReason)}); see Operator > Installation`),
    );
  return orOk(
    [
      isSilent && warning(`no worker has run a job ${since}, so nothing is watched or sent; start \`ronda serve\``),
      ...failed,
    ],
    'a worker is running jobs',
  );
}

async function checkFeed(context: Context, source: FeedSource): Promise<Verdict | undefined> {
  const { id, feed } = source;
  const settings = await loadFeedSettings(context, source);
  if (!settings.enabled) return undefined;
  const missing = missingSetting(feed, settings);
  if (missing) return fault(`${id} is on and has no ${missing}; set that under Operator > Sources`);
  const trouble = await troubleOf(context, source);
  if (trouble === 'stale') return warning(`${id} has brought nothing new for two weeks; check its address`);
  if (!trouble) return ok(id);
  const dataset = await datasets(context.corpus).findOne({ where: datasetIdentity(source) });
  return fault(
    `${id} has failed ${settings.failures} time(s) (${firstLine(dataset?.lastError)}); try \`ronda sync ${id}\``,
  );
}

/** By their last downloads. It asks no publisher, because some allow only a few requests a day. */
export async function checkSources(context: Context): Promise<Verdict[]> {
  const verdicts = await Promise.all(feedSources.map((source) => checkFeed(context, source)));
  const ofThoseOn = verdicts.filter((verdict) => verdict !== undefined);
  if (ofThoseOn.length === 0) return [warning('no feed is on, so only imports bring data; see Operator > Sources')];
  return orOk(
    ofThoseOn.filter(({ level }) => level !== 'ok'),
    `${ofThoseOn.length} feed(s) are on, and none is failing`,
  );
}

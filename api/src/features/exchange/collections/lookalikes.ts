import { Op } from 'sequelize';
import { deservesFinding, identityOf } from '#core/brand/finding.ts';
import { isWhollyRestricted, type Lookalike, lookalikes } from '#core/brand/lookalikes.ts';
import { rank } from '#core/brand/rank.ts';
import { findings, sightings } from '#core/findings/findings.ts';
import { fingerprintOf } from '#core/findings/raise.ts';
import { freeSightings } from '#core/findings/restricted.ts';
import type { ThreatIndicator } from '#core/threats/indicator.ts';
import type { Context } from '#platform/context.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { sql } from '#platform/db/sql.ts';
import { lastOfEach } from '#platform/one-of-each.ts';
import { severitiesFrom } from '#shared/catalog/findings.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';
import { type Journal, selectEntries } from '../journal/journal.ts';
import type { Statement, Step } from '../journal/publish.ts';
import { statementOf, subjectOf } from './indicator.ts';

const indicatorOf = ({ host, subject }: Lookalike): ThreatIndicator => ({
  type: host ? 'domain' : 'url',
  value: subject,
});

function isDangerous(lookalike: Lookalike, isListed: boolean): boolean {
  const fields = { ...lookalike.get(), isListed };
  return deservesFinding(fields) && severitiesFrom('high').includes(rank(fields).severity);
}

/** To ask for a takedown is to confirm it. Nothing rests on a listing that may not be passed on. */
function statementsOf(lookalike: Lookalike, sources: SourceCredit[]): Statement[] {
  const indicator = indicatorOf(lookalike);
  const { isListed, isRestricted, takedownStatus, isSample, brand } = lookalike;
  if (!takedownStatus && !isDangerous(lookalike, isListed)) return [];
  if (isWhollyRestricted(lookalike) || !(takedownStatus || isDangerous(lookalike, isListed && !isRestricted)))
    return [{ subject: subjectOf(indicator), standing: 'restricted', content: indicator }];
  const content = {
    ...indicator,
    firstSeen: lookalike.createdAt.getTime(),
    families: [],
    tags: ['phishing', 'lookalike', ...(takedownStatus ? ['confirmed'] : [])],
    description: `Imitates ${brand}`,
    sources: lastOfEach(sources, ({ name }) => name).map(({ name, url }) => ({ name, url })),
    isSample,
  };
  return [statementOf(content, lookalike.isRegistered !== false && takedownStatus !== 'removed')];
}

async function currentStatements(context: Context, organisationId: number): Promise<Statement[]> {
  const { db } = context;
  // A name that a feed does not list, and that has no site or mail, cannot rank high.
  const signs = [{ isListed: true }, { servesSite: true }, { hasMail: true }, { takedownStatus: { [Op.ne]: null } }];
  const where = { organisationId, isIgnored: false, [Op.or]: signs };
  const found = await lookalikes(db).findAll({ where, order: [['isSample', 'DESC'], 'id'] });
  const fingerprint = found.map((lookalike) => fingerprintOf(identityOf(lookalike)));
  const raised = await findings(db).findAll({
    where: { organisationId, fingerprint },
    attributes: ['id', 'fingerprint', 'status'],
  });
  const seen = await sightings(db).findAll({
    where: { ...(await freeSightings(context)), organisationId, findingId: raised.map(({ id }) => id) },
    attributes: ['findingId', 'source'],
    order: ['id'],
  });
  const free = Map.groupBy(seen, ({ findingId }) => findingId);
  const byFingerprint = new Map(raised.map((finding) => [finding.fingerprint, finding]));
  return found.flatMap((lookalike, index) => {
    const finding = byFingerprint.get(fingerprint[index] ?? '');
    const sources = (free.get(finding?.id ?? 0) ?? []).map(({ source }) => source);
    return finding?.status === 'false-positive' ? [] : statementsOf(lookalike, sources);
  });
}

/** An organisation has few of these, so all are worked out each time, and written only when they differ. */
export async function nextLookalikesStep(context: Context, journal: Journal): Promise<Step | undefined> {
  const statements = await currentStatements(context, journal.organisationId ?? 0);
  const progress = { state: digest(statements) };
  if (JSON.stringify(progress) === journal.progress) return undefined;
  const known = await selectEntries(context.db, journal, sql`subject IS NOT NULL`);
  const gone = known.map(({ subject, content }): Statement => ({ subject: subject ?? '', standing: 'gone', content }));
  // A later statement of a subject replaces an earlier, so a real lookalike wins over a sample of the same name.
  return { statements: lastOfEach([...gone, ...statements], ({ subject }) => subject), progress };
}

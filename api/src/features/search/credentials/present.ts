import { loadScope, placeInScope, type Scope } from '#core/access/scope.ts';
import {
  dateOf,
  loadCredentials,
  loadOrigins,
  matchesHosts,
  type StoredCredential,
} from '#core/intel/credential-reader.ts';
import { withDatasets } from '#core/intel/datasets.ts';
import { contains, webHostKey } from '#core/intel/host-keys.ts';
import type { StoredRecord } from '#core/intel/record-reader.ts';
import { sql } from '#platform/db/sql.ts';
import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import { type Detail, provenanceOf, type Reader, type Result } from '../module-search.ts';

type Listed = Extract<Result, { kind: 'credential' }>;

/** Every credential that is shown anywhere passes through here, and one outside the scope goes no further. */
export async function presentCredentials(
  { context, datasets }: Reader,
  scope: Scope,
  rows: StoredCredential[],
): Promise<Listed[]> {
  const origins = await loadOrigins(context.corpus, rows);
  return withDatasets(rows, datasets).flatMap(([row, dataset]): Listed[] => {
    const { byEmail, bySite, isCustomer } = placeInScope(scope, row);
    if (!byEmail && !bySite) return [];
    const { id, login, secretKind, url, arrivedAt, recordId } = row;
    const origin = origins.get(recordId);
    return [
      {
        ...{ kind: 'credential', id, login, password: PASSWORD_MASK, secretKind, url, isCustomer },
        ...provenanceOf(dataset),
        role: isCustomer ? 'customer' : bySite ? 'own-system' : 'elsewhere',
        device: origin?.kind === 'device' ? { ...origin.data, id: origin.id } : null,
        breach: origin?.kind === 'breach' ? origin.data.title : null,
        date: dateOf(row, dataset, origin),
        detectedAt: arrivedAt,
      },
    ];
  });
}

export async function loadInScope(reader: Reader, ids: number[]): Promise<Listed[]> {
  const { db, corpus } = reader.context;
  return presentCredentials(
    reader,
    await loadScope(db, reader.member.organisationId),
    await loadCredentials(corpus, ids),
  );
}

async function describeDevice(reader: Reader, { id, data }: StoredRecord<'device'>): Promise<Detail['onDevice']> {
  const { db, corpus } = reader.context;
  const scope = await loadScope(db, reader.member.organisationId);
  const own = await corpus.select<{ id: number }>(
    sql`SELECT id FROM credentials WHERE record_id = ${id} AND ${matchesHosts(scope)}`,
  );
  const cookieHosts = data.cookieHosts.filter((host) =>
    scope.sites.some((range) => contains(range, webHostKey(host) ?? null)),
  );
  return {
    logins: await loadInScope(
      reader,
      own.map((row) => row.id),
    ),
    otherLogins:
      (await corpus.selectNumber(sql`SELECT COUNT(*) FROM credentials WHERE record_id = ${id}`)) - own.length,
    cookieHosts,
    otherCookieHosts: data.cookieHosts.length - cookieHosts.length,
  };
}

export async function describeCredential(reader: Reader, result: Result): Promise<Detail> {
  const { corpus } = reader.context;
  const { id, login, url, device, datasetId } = result as Listed;
  const [origin] = (await loadOrigins(corpus, await loadCredentials(corpus, [id]))).values();
  const dataset = reader.datasets.find((each) => each.id === datasetId);
  const breach = origin?.kind === 'breach' ? origin.data : undefined;
  return {
    item: result,
    text: breach?.description ?? dataset?.details,
    dataClasses: breach?.dataClasses ?? dataset?.dataClasses ?? [],
    indicators: extractIndicators([login, url, device?.ip].join('\n')),
    onDevice: origin?.kind === 'device' ? await describeDevice(reader, origin) : null,
  };
}

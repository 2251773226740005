import { coverageOf } from '#core/intel/coverage.ts';
import { loginHashOf } from '#core/intel/credential.ts';
import {
  dateOf,
  findCredentials,
  loadOrigins,
  type Origin,
  type StoredCredential,
} from '#core/intel/credential-reader.ts';
import { creditOf, type Dataset, loadDatasets, withDatasets } from '#core/intel/datasets.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { dataClassName } from '#shared/catalog/finding-words.ts';
import type { Translate } from '#shared/catalog/locales.ts';
import type { CheckResult, Exposure } from '#shared/contract/checker.ts';
import { adviceFor } from './advice.ts';

/** Anyone may type an address; only a mailed link proves the mailbox. */
type Audience = 'anyone' | 'owner';

/** An address's credentials in one breach, list or infected device, the newest first. */
export interface Appearance {
  dataset: Dataset;
  origin: Origin | undefined;
  credentials: [StoredCredential, ...StoredCredential[]];
}

type Dated = Omit<Exposure, 'date'> & { date: Date };

const MAX_CREDENTIALS = 5000;
const MAX_SITES = 30;

export async function datasetsFor(corpus: Database, audience: Audience): Promise<Dataset[]> {
  const all = await loadDatasets(corpus, { kind: ['breach', 'list', 'stealer'] });
  return all.filter(
    ({ kind, isPublic, isRestricted }) => !isRestricted && (audience === 'owner' || (kind === 'breach' && isPublic)),
  );
}

export async function findAppearances(
  { corpus, vault }: Context,
  email: string,
  datasets: Dataset[],
  upTo = Number.MAX_SAFE_INTEGER,
): Promise<Appearance[]> {
  const walk = { index: 'credentials_by_login', condition: sql`login_hash = ${loginHashOf(vault, email)}` };
  const where = sql`id <= ${upTo} AND dataset_id IN (${datasets.map(({ id }) => id)})`;
  const found = await findCredentials(corpus, [walk], { where, order: 'DESC', limit: MAX_CREDENTIALS });
  const own = found.filter(({ login }) => login.toLowerCase() === email);
  const origins = await loadOrigins(corpus, own);

  const appearances = new Map<string, Appearance>();
  for (const [credential, dataset] of withDatasets(own, datasets)) {
    const key = `${dataset.id}:${credential.recordId}`;
    const known = appearances.get(key);
    if (known) known.credentials.push(credential);
    else appearances.set(key, { dataset, origin: origins.get(credential.recordId), credentials: [credential] });
  }
  return [...appearances.values()];
}

function dataClassesOf({ dataset, origin, credentials }: Appearance): string[] {
  const declared = (origin?.kind === 'breach' ? origin.data.dataClasses : dataset.dataClasses) ?? [];
  const hasPassword = credentials.some(({ secretKind }) => secretKind !== 'none');
  const hasCookies = origin?.kind === 'device' && origin.data.cookieHosts.length > 0;
  return [
    'Email addresses',
    ...(hasPassword ? ['Passwords'] : []),
    ...(hasCookies ? ['Browser cookies'] : []),
    ...declared,
  ];
}

function sitesOf({ credentials }: Appearance): string[] {
  const hosts = credentials.flatMap(({ url }) => url?.replace(/^[\w+.-]+:\/\//, '').split('/')[0] || []);
  return [...new Set(hosts)].sort().slice(0, MAX_SITES);
}

function present(appearance: Appearance, audience: Audience, t: Translate): Dated {
  const { dataset, origin, credentials } = appearance;
  const breach = origin?.kind === 'breach' ? origin.data : undefined;
  const device = origin?.kind === 'device' ? origin.data : undefined;
  const kind = dataset.kind as Exposure['kind'];
  const dataClasses = dataClassesOf(appearance);
  const translated = dataClasses.map((name) => dataClassName(name, t));
  return {
    kind,
    title: breach?.title ?? dataset.name,
    date: breach ? new Date(breach.breachDate) : dateOf(credentials[0], dataset, origin),
    isDated: device ? device.isDated : Boolean(breach ?? dataset.breachDate),
    source: creditOf(dataset),
    details: breach?.description ?? dataset.details,
    dataClasses: [...new Set(translated)],
    advice: adviceFor(kind, dataClasses),
    sites: audience === 'owner' ? sitesOf(appearance) : [],
    device: [device?.family, device?.system].filter(Boolean).join(' · ') || null,
  };
}

/** To be in a sensitive breach says something about a person, even when the operator has made its source public. */
const isSensitive = ({ origin }: Appearance): boolean => origin?.kind === 'breach' && origin.data.isSensitive;

/** With `isHidden` the work and the answer are those for an address that is in no breach. */
export async function lookUpAddress(
  context: Context,
  email: string,
  { audience, isHidden = false, t }: { audience: Audience; isHidden?: boolean; t: Translate },
): Promise<Omit<CheckResult, 'exposures'> & { exposures: Dated[] }> {
  const datasets = await datasetsFor(context.corpus, audience);
  const exposures = (await findAppearances(context, isHidden ? '' : email, datasets))
    .filter((appearance) => audience === 'owner' || !isSensitive(appearance))
    .map((appearance) => present(appearance, audience, t))
    .sort((a, b) => b.date.getTime() - a.date.getTime());
  const filled = datasets.filter(({ size }) => size > 0);
  return {
    outcome: coverageOf(datasets, exposures.length > 0).outcome,
    exposures,
    searched: {
      records: filled.reduce((sum, { size }) => sum + size, 0),
      sources: filled.length,
      includesSamples: filled.some(({ isSample }) => isSample),
    },
  };
}

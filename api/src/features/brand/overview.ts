import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import { certificateSweep } from '#core/brand/checks/certificate-sweep.ts';
import { type Sweep, sweeps } from '#core/brand/checks/sweeps.ts';
import { lookalikes } from '#core/brand/lookalikes.ts';
import { loadProtection } from '#core/brand/protection.ts';
import { loadConnection } from '#core/connections.ts';
import { coverageOf } from '#core/intel/coverage.ts';
import { loadDatasets } from '#core/intel/datasets.ts';
import { loadLookupSettings } from '#core/lookups/services.ts';
import type { Context } from '#platform/context.ts';
import { type LookalikeView, lookalikeViews } from '#shared/catalog/brand.ts';
import type { getProtection } from '#shared/contract/brand.ts';
import { formatsYielding } from '#sources/registry.ts';
import { matching } from './list.ts';

type Overview = z.input<typeof getProtection.output>;

export async function describeProtection(context: Context, member: Member): Promise<Overview> {
  const [{ db, corpus }, { organisationId }] = [context, member];
  const protection = await loadProtection(db, organisationId);
  const runs = await sweeps(db).findAll({ where: { organisationId } });
  const stateOf = (kind: Sweep['kind'], values: string[], value: string): Omit<Overview['domains'][0], 'domain'> => {
    const run = runs.find((each) => each.kind === kind && each.value === value);
    const sweep = run ? { ...run.get(), isRunning: (run.runningUntil?.getTime() ?? 0) > Date.now() } : null;
    return { isSearched: values.includes(value), sweep };
  };
  const counts = {} as Record<LookalikeView, number>;
  for (const view of lookalikeViews)
    counts[view] = await lookalikes(db).count({ where: matching(db, member, { view }) });
  const isOn = async (id: 'dns' | 'rdap' | 'crtsh'): Promise<boolean> =>
    (await loadLookupSettings(context, id)).enabled;
  const searchedWords = certificateSweep.valuesOf(protection);
  return {
    names: protection.names.map((name) => ({ ...name, ...stateOf('crtsh', searchedWords, name.key) })),
    domains: protection.domains.map((domain) => ({ domain, ...stateOf('dns', protection.sweptDomains, domain) })),
    counts,
    switches: {
      dns: await isOn('dns'),
      rdap: await isOn('rdap'),
      crtsh: await isOn('crtsh'),
      scans: (await loadConnection(context, 'scans')).enabled,
    },
    feeds: coverageOf(await loadDatasets(corpus, { format: formatsYielding('threat') }), counts.listed > 0),
  };
}

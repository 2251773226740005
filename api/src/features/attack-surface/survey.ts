import pMap from 'p-map';
import { loadScope } from '#core/access/scope.ts';
import type { Asset, Inventory, Zone } from '#core/attack-surface/assets.ts';
import { contains, ipKey } from '#core/intel/host-keys.ts';
import { lookUpDns } from '#core/lookups/dns.ts';
import type { Context } from '#platform/context.ts';
import { Prober } from '#platform/net/prober.ts';
import { MINUTE } from '#platform/time.ts';
import { type HostSource, hostSources, type ScanGap } from '#shared/catalog/attack-surface.ts';
import type { Host, HostAddress, Scan } from '#shared/contract/attack-surface.ts';
import { type Live, withinLimit } from './host-limit.ts';
import { findLeads, type Lead, leadsUnder } from './leads.ts';
import { isConclusive, mergeServices } from './merge-services.ts';
import { HostProber } from './probe.ts';
import { findDanglingWildcards, readZone, shortestFirst } from './read-zone.ts';
import { resolveHost, Wildcards } from './resolve-host.ts';

const MAX_ADDRESSES = 16;
const TIME_LIMIT = 45 * MINUTE;
const NAMES_AT_ONCE = 8;
const HOSTS_AT_ONCE = 6;
/** Hosts name other hosts, which name others. */
const ROUNDS = 3;
/** Under a wildcard, these are no sign that a name was ever set up. */
const GUESSES: HostSource[] = ['word-list', 'own-data'];

const namesGivenBy = ({ name, alias, addresses, services }: Host): string[] =>
  [
    ...(alias ? [alias] : []),
    ...addresses.flatMap(({ reverseNames }) => reverseNames),
    ...services.flatMap(({ certificate }) => certificate?.names ?? []),
  ].filter((other) => other !== name);

/** One pass over an asset, from discovery to probing. It stores nothing. */
export class Survey {
  progress: NonNullable<Scan['progress']> = { phase: 'discovering', done: 0, total: 0 };
  readonly #context: Context;
  readonly #asset: Asset;
  readonly #signal: AbortSignal;
  readonly #deadline = Date.now() + TIME_LIMIT;
  readonly #prober: Prober;
  readonly #hostProber: HostProber;
  readonly #wildcards: Wildcards;
  /** Starts as what was known, marked stale until it has been checked. */
  readonly #hosts: Map<string, Host>;
  readonly #sources = new Map<string, Set<HostSource>>();
  /** Guesses that a wildcard answered. One is looked at again if better evidence names it. */
  readonly #echoes = new Set<string>();
  readonly #reverseNames = new Map<string, Promise<string[] | undefined>>();
  readonly #gaps = new Map<ScanGap, number>();

  constructor(context: Context, asset: Asset, known: Host[], signal: AbortSignal) {
    this.#context = context;
    this.#asset = asset;
    this.#signal = signal;
    this.#prober = new Prober(context.settings, context.resolver, signal);
    this.#hostProber = new HostProber(this.#prober, context.settings.scan);
    this.#wildcards = new Wildcards(context.resolver);
    // Those that a scan ran out of time for go first in the next.
    const inTurn = known.toSorted((a, b) => (a.checkedAt ?? '').localeCompare(b.checkedAt ?? ''));
    this.#hosts = new Map(inTurn.map((host) => [host.name, { ...host, isStale: true }]));
  }

  async run(): Promise<Inventory & { zone: Zone; gaps: Scan['gaps'] }> {
    const { domain } = this.#asset;
    const hadAddress = Boolean(this.#hosts.get(domain)?.addresses.length);
    const { isMailStale, ...zone } = await readZone(this.#context, this.#asset, hadAddress);
    if (isMailStale) this.#note('mail');
    const found = await findLeads(this.#context, domain);
    if (found.gap) this.#note(found.gap);
    let leads = [
      ...[...this.#hosts.values()].flatMap(({ name, sources }) => sources.map((source): Lead => [name, source])),
      ...leadsUnder(
        domain,
        'named',
        zone.servers.map(({ name }) => name),
      ),
      ...found.leads,
    ];
    for (let round = 0; round < ROUNDS; round++) {
      const names = this.#untried(leads);
      if (names.length === 0) break;
      const live = await this.#each('discovering', names, NAMES_AT_ONCE, (name) => this.#resolve(name));
      const admitted = withinLimit(live, this.#hosts);
      if (admitted.length < live.length) this.#note('limit', live.length - admitted.length);
      await this.#each('checking', admitted, HOSTS_AT_ONCE, (host) => this.#check(host));
      leads = leadsUnder(domain, 'named', [...this.#hosts.values()].flatMap(namesGivenBy));
    }
    const danglingWildcards = await findDanglingWildcards(
      this.#context,
      this.#asset,
      this.#wildcards.found,
      this.#signal,
    );
    this.#signal.throwIfAborted();

    const hosts = [...this.#hosts.values()].sort((a, b) => shortestFirst(a.name, b.name));
    for (const { isStale, addresses } of hosts) {
      if (addresses.length > 0 && addresses.every(({ reach }) => reach === 'blocked')) this.#note('blocked');
      else if (isStale) this.#note('hosts');
    }
    return {
      hosts: hosts.map((host) => ({ ...host, sources: this.#sourcesOf(host.name) })),
      zone: { ...zone, danglingWildcards, wildcards: [...this.#wildcards.found].sort() },
      gaps: [...this.#gaps].map(([code, count]) => ({ code, count })),
    };
  }

  #note(gap: ScanGap, count = 1): void {
    this.#gaps.set(gap, (this.#gaps.get(gap) ?? 0) + count);
  }

  #sourcesOf(name: string): HostSource[] {
    return hostSources.filter((source) => this.#sources.get(name)?.has(source));
  }

  #untried(leads: Lead[]): string[] {
    const names = [...new Set(leads.map(([name]) => name))].filter(
      (name) => !this.#sources.has(name) || this.#echoes.delete(name),
    );
    for (const [name, source] of leads) this.#sources.set(name, (this.#sources.get(name) ?? new Set()).add(source));
    return names;
  }

  async #each<Item, Result>(
    phase: Survey['progress']['phase'],
    items: Item[],
    concurrency: number,
    work: (item: Item) => Promise<Result | undefined>,
  ): Promise<Result[]> {
    const progress = { phase, done: 0, total: items.length };
    this.progress = progress;
    const step = async (item: Item): Promise<Result | undefined> => {
      this.#signal.throwIfAborted();
      const isLate = Date.now() > this.#deadline;
      if (isLate) this.#note('time');
      const result = isLate ? undefined : await work(item);
      progress.done++;
      return result;
    };
    return (await pMap(items, step, { concurrency })).filter((result) => result !== undefined);
  }

  /** Undefined for a name with nothing to probe. A known host that has left DNS leaves the inventory. */
  async #resolve(name: string): Promise<Live | undefined> {
    const known = this.#hosts.get(name);
    const isDomain = name === this.#asset.domain;
    try {
      const resolved = await resolveHost(this.#context.resolver, name);
      const exists = resolved.alias !== undefined || resolved.addresses.length > 0;
      const sources = this.#sourcesOf(name);
      const isGuess = sources.every((source) => GUESSES.includes(source));
      // Some servers fail on every name that does not exist. Only a new guess depends on the answer.
      const unlessNeeded = (error: unknown): Promise<'no'> =>
        isGuess && !known ? Promise.reject(error) : Promise.resolve('no');
      const byWildcard =
        exists && !isDomain ? await this.#wildcards.explains(name, resolved).catch(unlessNeeded) : 'no';
      // A host that is where it was does not become an echo because a wildcard has joined it.
      const isUnmoved =
        known?.alias === resolved.alias && known?.addresses.some(({ address }) => resolved.addresses.includes(address));
      const isEcho = isGuess && (known ? byWildcard === 'yes' && !isUnmoved : byWildcard !== 'no');
      if (isEcho) this.#echoes.add(name);
      if (isDomain || sources.includes('added') || (exists && !isEcho))
        return { ...resolved, name, isWildcard: byWildcard === 'yes' };
      this.#hosts.delete(name);
    } catch {
      if (!known) this.#note('names');
    }
    return undefined;
  }

  async #describe(address: string, isApproved: boolean, earlier: HostAddress[]): Promise<HostAddress> {
    const asked =
      this.#reverseNames.get(address) ??
      lookUpDns(this.#context, address).then((answer) => {
        if (answer.state === 'failed') return undefined;
        const names = answer.state === 'found' ? (answer.data.records[0]?.values ?? []) : [];
        return names.slice(0, 5).map((name) => name.toLowerCase());
      });
    this.#reverseNames.set(address, asked);
    return {
      address,
      reverseNames: (await asked) ?? earlier.find((known) => known.address === address)?.reverseNames ?? [],
      reach: !(await this.#prober.mayReach(address)) ? 'blocked' : isApproved ? 'approved' : 'outside',
    };
  }

  async #check({ lacksIpv6Answer, ...live }: Live): Promise<undefined> {
    const { addresses: earlier = [], services: known = [] } = this.#hosts.get(live.name) ?? {};
    const ipv6 = lacksIpv6Answer ? earlier.map(({ address }) => address).filter((each) => each.includes(':')) : [];
    const current = [...live.addresses, ...ipv6].slice(0, MAX_ADDRESSES);
    // Read for each host, so that a range which is withdrawn during a scan is left alone from then on.
    const { sites } = await loadScope(this.#context.db, this.#asset.organisationId);
    const isApproved = (address: string): boolean => sites.some((range) => contains(range, ipKey(address) ?? null));
    const addresses = await Promise.all(
      current.map((address) => this.#describe(address, isApproved(address), earlier)),
    );

    const probes = await this.#hostProber.probe(live, addresses, known);
    const services = mergeServices(known, probes, current);
    const isUnreached = probes.length > 0 && !probes.some((probe) => isConclusive(probe, probes));
    this.#hosts.set(live.name, {
      ...{ ...live, addresses, services },
      sources: this.#sourcesOf(live.name),
      isStale: isUnreached || services.some(({ isStale }) => isStale),
      checkedAt: new Date().toISOString(),
    });
  }
}

import { lookup, Resolver as NodeResolver } from 'node:dns/promises';
import { hostOfDnsServer, type Settings } from '../config/settings.ts';
import { codeOf } from '../errors.ts';
import { isLoopback, RefusedError } from './address-guard.ts';

export type RecordType = 'A' | 'AAAA' | 'CNAME' | 'MX' | 'NS' | 'TXT' | 'PTR';

/** An empty answer means that there is no such record. A failed look-up throws, because it proves nothing. */
export interface Resolver {
  addresses(name: string): Promise<string[]>;
  txt(name: string): Promise<string[]>;
  /** As a zone file writes them. Undefined when the name itself does not exist. */
  records(name: string, type: RecordType): Promise<string[] | undefined>;
}

export const isHiddenService = (name: string): boolean => /\.(onion|i2p)\.?$/i.test(name);

function emptyWhenAbsent(error: unknown): never[] {
  if (codeOf(error) === 'ENOTFOUND' || codeOf(error) === 'ENODATA') return [];
  throw error;
}

export function createResolver({ dnsServers, offline }: Pick<Settings, 'dnsServers' | 'offline'>): Resolver {
  const servers = offline ? dnsServers.filter((server) => isLoopback(hostOfDnsServer(server))) : dnsServers;
  const client = new NodeResolver({ timeout: 3000, tries: 2 });
  if (servers.length > 0) client.setServers(servers);

  function checkMayAsk(name: string): void {
    if (isHiddenService(name)) throw new RefusedError('.onion and .i2p names are never sent to DNS');
    if (offline && servers.length === 0) throw new RefusedError(`RONDA_OFFLINE is on, so ${name} was not looked up`);
  }

  async function query(name: string, type: RecordType): Promise<string[]> {
    if (type === 'TXT') return (await client.resolveTxt(name)).map((pieces) => pieces.join(''));
    if (type !== 'MX') return client.resolve(name, type) as Promise<string[]>;
    const exchanges = (await client.resolveMx(name)).sort((a, b) => a.priority - b.priority);
    return exchanges.map(({ priority, exchange }) => `${priority} ${exchange || '.'}`);
  }

  async function records(name: string, type: RecordType): Promise<string[] | undefined> {
    checkMayAsk(name);
    return query(name, type).catch((error) => (codeOf(error) === 'ENOTFOUND' ? undefined : emptyWhenAbsent(error)));
  }

  return {
    records,
    txt: async (name) => (await records(name, 'TXT')) ?? [],
    async addresses(name) {
      if (name === 'localhost') return ['127.0.0.1', '::1'];
      checkMayAsk(name);
      if (servers.length === 0) {
        return (await lookup(name, { all: true }).catch(emptyWhenAbsent)).map(({ address }) => address);
      }
      const families = [client.resolve4(name), client.resolve6(name)];
      return (await Promise.all(families.map((answer) => answer.catch(emptyWhenAbsent)))).flat();
    },
  };
}

import { lookup, Resolver as NodeResolver } from 'node:dns/promises';
import { hostOfDnsServer, type Settings } from '../config/settings.ts';
import { codeOf } from '../errors.ts';
import { isLoopback, RefusedError } from './address-guard.ts';

/** An empty answer means that there is no such record. A failed look-up throws, because it proves nothing. */
export interface Resolver {
  addresses(name: string): Promise<string[]>;
  txt(name: string): Promise<string[]>;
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

  return {
    async addresses(name) {
      if (name === 'localhost') return ['127.0.0.1', '::1'];
      checkMayAsk(name);
      if (servers.length === 0) {
        return (await lookup(name, { all: true }).catch(emptyWhenAbsent)).map(({ address }) => address);
      }
      const families = [client.resolve4(name), client.resolve6(name)];
      return (await Promise.all(families.map((answer) => answer.catch(emptyWhenAbsent)))).flat();
    },
    async txt(name) {
      checkMayAsk(name);
      return (await client.resolveTxt(name).catch(emptyWhenAbsent)).map((pieces) => pieces.join(''));
    },
  };
}

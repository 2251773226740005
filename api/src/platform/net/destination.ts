import { isIP, type LookupFunction } from 'node:net';
import { ExplainedError } from '../errors.ts';
import { isLoopback, RefusedError } from './address-guard.ts';
import type { Resolver } from './resolver.ts';

/** The addresses of a host, provided that offline mode lets Ronda connect to them. */
export async function reachableAddresses(host: string, resolver: Resolver, offline: boolean): Promise<string[]> {
  const name = host.replace(/^\[|\]$/g, '');
  const addresses = isIP(name) ? [name] : await resolver.addresses(name);
  if (addresses.length === 0) throw new ExplainedError(`${name} has no address in DNS`);
  if (offline && !addresses.every(isLoopback)) {
    throw new RefusedError(`RONDA_OFFLINE is on, so ${name} was not contacted`);
  }
  return addresses;
}

/** Makes a socket use the addresses that were checked, leaving DNS no second chance to answer differently. */
export function pinnedLookup(addresses: string[]): LookupFunction {
  const answers = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, _options, callback) => process.nextTick(callback, null, answers);
}

import ipaddr from 'ipaddr.js';
import { ExplainedError } from '../errors.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** A connection that Ronda will not make. Trying again cannot help. */
export class RefusedError extends ExplainedError {}

export function isLoopback(address: string): boolean {
  return ipaddr.process(address).range() === 'loopback';
}

function isInside(address: Address, network: string): boolean {
  if (!network.includes('/')) return address.toString() === ipaddr.process(network).toString();
  const range = ipaddr.parseCIDR(network);
  return address.kind() === range[0].kind() && address.match(range);
}

/** Whether an address is on the public internet, or inside a network that the operator listed. */
export function isAllowedAddress(text: string, allowNetworks: string[]): boolean {
  const address = ipaddr.process(text);
  // Outside 2000::/3, IPv6 is unassigned or embeds an IPv4 address that may be private.
  const isPublic = address.range() === 'unicast' && (address.kind() === 'ipv4' || isInside(address, '2000::/3'));
  return isPublic || allowNetworks.some((network) => isInside(address, network));
}

import { crc32 } from 'node:zlib';
import ipaddr from 'ipaddr.js';
import { normaliseDomain, splitDomain } from '#shared/indicators/domain.ts';

// Domains, IP addresses and apps share one ordered key space, in which a domain with its subdomains,
// or a network, is a single range: `com.example.mail.`, `ip:` and 32 hex digits, or `app:com.example.wallet`.

/** Both ends are included. */
export interface HostRange {
  from: string;
  to: string;
}

const reversed = (name: string): string => name.split('.').reverse().join('.');

/** The final dot keeps `example-shop.com` out of the range of `example.com`. */
export const domainKey = (domain: string): string => `${reversed(domain)}.`;
export const appKey = (appPackage: string): string => `app:${appPackage.toLowerCase()}`;

function addressKey(address: ipaddr.IPv4 | ipaddr.IPv6): string {
  const wide = address instanceof ipaddr.IPv4 ? address.toIPv4MappedAddress() : address;
  return `ip:${Buffer.from(wide.toByteArray()).toString('hex')}`;
}

export function ipKey(text: string): string | undefined {
  const address = text.replace(/^\[|\]$/g, '');
  const isAddress = ipaddr.IPv4.isValidFourPartDecimal(address) || ipaddr.IPv6.isValid(address);
  return isAddress ? addressKey(ipaddr.parse(address)) : undefined;
}

/** The key of a URL's host, be it a name or an address. */
export function webHostKey(host: string): string | undefined {
  const domain = normaliseDomain(host);
  return domain ? domainKey(domain) : ipKey(host);
}

export const exactRange = (key: string): HostRange => ({ from: key, to: key });
export const appRange = (appPackage: string): HostRange => exactRange(appKey(appPackage));

/** `~` sorts after every character that a name can have. */
export const domainRange = (domain: string): HostRange => ({ from: domainKey(domain), to: `${domainKey(domain)}~` });

export function ipRange(cidr: string): HostRange {
  const version = cidr.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4;
  return {
    from: addressKey(version.networkAddressFromCIDR(cidr)),
    to: addressKey(version.broadcastAddressFromCIDR(cidr)),
  };
}

export function contains(range: HostRange, key: string | null): boolean {
  return key !== null && key >= range.from && key <= range.to;
}

export function isCovered(range: HostRange, by: HostRange[]): boolean {
  return by.some((outer) => contains(outer, range.from) && contains(outer, range.to));
}

/**
 * The number under which a host's credentials are indexed, shared by a registrable domain and all its
 * subdomains (or by a /16). It only narrows a search; the host's own key decides what matches.
 */
export function familyOf(key: string): number {
  const family = key.includes(':')
    ? key.replace(/^(ip:.{28}).*/, '$1')
    : splitDomain(reversed(key.slice(0, -1))).registrable;
  return crc32(family) >>> 1;
}

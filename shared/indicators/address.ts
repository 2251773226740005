import { hasKnownSuffix, normaliseDomain } from './domain.ts';
import type { Indicator, IndicatorType } from './indicator.ts';

const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
const ONION = /(?:^|\.)(?:[a-z2-7]{16}|[a-z2-7]{56})\.onion$/;
const URL_TYPES: Partial<Record<IndicatorType, IndicatorType>> = { tor: 'torurl', i2p: 'i2purl' };

export function normaliseIp(text: string): string | undefined {
  if (IPV4.test(text)) return text;
  const address = /^\[?([\da-f]{0,4}:[\da-f:.]{1,44})\]?$/i.exec(text)?.[1];
  return address && URL.parse(`http://[${address}]`)?.hostname.slice(1, -1);
}

/** A host as an `ip`, `tor`, `i2p` or `domain`. */
export function readHost(text: string): Indicator | undefined {
  const ip = normaliseIp(text);
  if (ip) return { type: 'ip', value: ip };
  const value = normaliseDomain(text);
  if (!value) return undefined;
  if (value.endsWith('.onion')) return ONION.test(value) ? { type: 'tor', value } : undefined;
  return hasKnownSuffix(value) ? { type: value.endsWith('.i2p') ? 'i2p' : 'domain', value } : undefined;
}

/** A link, with or without its scheme, as a `url`, `torurl` or `i2purl`. Its user and password are dropped. */
export function readLink(text: string): { link: Indicator; host: Indicator; url: URL } | undefined {
  const hasScheme = /^[a-z]+:\/\//i.test(text);
  const url = URL.parse(hasScheme ? text : `http://${text}`);
  const host = url && /^(https?|ftp|wss?):$/.test(url.protocol) ? readHost(url.hostname) : undefined;
  // `URL` would take a bare `2026` for an IP address, and an email address for a user at a host.
  if (!url || !host || (!hasScheme && (url.username || (host.type === 'ip' && !text.includes(url.hostname)))))
    return undefined;
  url.username = '';
  url.password = '';
  return { link: { type: URL_TYPES[host.type] ?? 'url', value: url.href }, host, url };
}

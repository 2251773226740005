import { parse } from 'tldts';
import { normaliseDomain } from './domain-name.ts';

export { normaliseDomain };

/** The `xn--` ones are "test" in Greek, Cyrillic and Chinese. */
const RESERVED_ENDING =
  /\.(example|test|invalid|local|internal|localhost|lan|i2p|xn--(jxalpdlp|80akhbyknj4f|0zwm56d))$/;

/** The domain in what a person might paste: a name, `*.name`, `@name` or a URL. */
export function domainFromInput(text: string): string | undefined {
  const withoutPrefix = text.trim().replace(/^((https?:\/+)+|\*\.|@|\.)/i, '');
  return normaliseDomain(withoutPrefix.replace(/(:\d+)?([/?#].*)?$/s, ''));
}

/** True for `co.id`, and also for `github.io`, under which strangers hold names. */
export function isPublicSuffix(domain: string): boolean {
  return parse(domain, { allowPrivateDomains: true }).domain === null;
}

/** Whoever writes `www.example.com` means the organisation's domain, not one host of it. */
export function withoutWww(domain: string): string {
  return domain.startsWith('www.') && !isPublicSuffix(domain.slice(4)) ? domain.slice(4) : domain;
}

/** Tells a real name such as `bank.co.id` from dotted text such as `budi.santoso`. */
export function hasKnownSuffix(domain: string): boolean {
  return parse(domain).isIcann === true || RESERVED_ENDING.test(domain);
}

interface DomainParts {
  registrable: string;
  label: string;
  suffix: string;
}

function split(domain: string, allowPrivateDomains: boolean): DomainParts {
  const parts = parse(domain, { allowPrivateDomains });
  return {
    registrable: parts.domain ?? domain,
    label: parts.domainWithoutSuffix ?? '',
    suffix: parts.publicSuffix ?? '',
  };
}

/** For `ib.bank.co.id`: `bank.co.id`, `bank` and `co.id`. This is the name that a registry knows. */
export const splitDomain = (domain: string): DomainParts => split(domain, false);

/** As `splitDomain`, but by the whole suffix list, so that `bank.github.io` has the label `bank`. */
export const splitAtHolder = (domain: string): DomainParts => split(domain, true);

export function isUnder(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}

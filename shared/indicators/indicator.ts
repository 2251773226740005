export const indicatorTypes = [
  'domain',
  'url',
  'tor',
  'torurl',
  'i2p',
  'i2purl',
  'email',
  'ip',
  'hash',
  'cve',
  'twitter',
  'facebook',
  'instagram',
  'linkedin',
  'telegram',
] as const;
export type IndicatorType = (typeof indicatorTypes)[number];

/**
 * `value` is refanged and has one spelling: hosts in lower-case punycode, URLs as `URL` writes them, IPv6 in its
 * shortest form, hashes in lower case, CVE ids in capitals, and a profile as its lower-case name without `@`.
 */
export interface Indicator {
  type: IndicatorType;
  value: string;
}

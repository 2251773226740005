import { z } from 'zod';
import type { Context } from '#platform/context.ts';
import { tidy } from '#platform/files/tidy.ts';
import { SECOND } from '#platform/time.ts';
import type { loggedCertificates } from '#shared/contract/lookups.ts';
import { isPublicSuffix, isUnder, normaliseDomain } from '#shared/indicators/domain.ts';
import { fetchJson } from './fetch-json.ts';
import { type Answer, askService, Unanswered } from './services.ts';

type LoggedCertificates = z.input<typeof loggedCertificates>;

const LIMITS = { timeout: 30 * SECOND, maxBytes: 16 * 2 ** 20 };
const MOST_CERTIFICATES = 100;
const MOST_NAMES_EACH = 20;
const MOST_SUBDOMAINS = 2000;

/** Times come in UTC, without saying so. */
const time = z.iso
  .datetime({ local: true, offset: true })
  .transform((value) => new Date(/(Z|[+-]\d\d:\d\d)$/.test(value) ? value : `${value}Z`));

const row = z.object({
  id: z.number(),
  issuer_name: z.string(),
  common_name: z.string().nullish(),
  name_value: z.string(),
  serial_number: z.string().optional(),
  not_before: time,
  not_after: time,
});
type Row = z.infer<typeof row>;

const withoutWildcard = (name: string): string => name.replace(/^\*\./, '');

/** Beside them a row may hold organisations, email addresses and names that merely contain the domain. */
function namesUnder(domain: string, { name_value, common_name }: Row): string[] {
  return `${name_value}\n${common_name ?? ''}`.split('\n').flatMap((line) => {
    const name = normaliseDomain(withoutWildcard(line));
    return name && isUnder(name, domain) ? (line.startsWith('*.') ? `*.${name}` : name) : [];
  });
}

function issuerOf({ issuer_name }: Row): string {
  const [, quoted, plain] = /(?:^|, )O=(?:"([^"]{1,200})"|([^,]{1,200}))/.exec(issuer_name) ?? [];
  return tidy(quoted ?? plain ?? issuer_name, 200);
}

function summarise(domain: string, rows: Row[]): Omit<LoggedCertificates, 'isUnexpiredOnly'> {
  // A certificate is logged before it is issued and again after, under one serial number.
  const entries = Map.groupBy(rows, (each) => `${each.issuer_name} ${each.serial_number ?? each.id}`);
  const certificates = [...entries.values()]
    .flatMap((same) => {
      const [first] = same;
      const names = [...new Set(same.flatMap((each) => namesUnder(domain, each)))];
      if (!first || names.length === 0) return [];
      return {
        id: String(first.id),
        issuer: issuerOf(first),
        names,
        validFrom: first.not_before,
        validUntil: first.not_after,
      };
    })
    .sort((a, b) => b.validFrom.getTime() - a.validFrom.getTime());
  const subdomains = new Set(certificates.flatMap(({ names }) => names.map(withoutWildcard)));
  subdomains.delete(domain);
  return {
    certificates: certificates
      .slice(0, MOST_CERTIFICATES)
      .map((certificate) => ({ ...certificate, names: certificate.names.slice(0, MOST_NAMES_EACH) })),
    certificateCount: certificates.length,
    subdomains: [...subdomains].slice(0, MOST_SUBDOMAINS).sort(),
    subdomainCount: subdomains.size,
  };
}

/** The logged certificates of a domain and the names under it, newest first. */
export function lookUpCertificates(context: Context, domain: string): Promise<Answer<LoggedCertificates>> {
  return askService(context, 'crtsh', domain, async (base) => {
    if (isPublicSuffix(domain)) throw new Unanswered('not_applicable');
    const url = new URL(base);
    url.searchParams.set('q', domain);
    url.searchParams.set('output', 'json');
    const fetchRows = (): Promise<Row[]> => fetchJson(context, url, z.array(row), LIMITS);
    const rows = await fetchRows().catch((error) => {
      if (!(error instanceof Unanswered && error.answer.problem === 'too_large')) throw error;
      url.searchParams.set('exclude', 'expired');
      return fetchRows();
    });
    const found = { ...summarise(domain, rows), isUnexpiredOnly: url.searchParams.has('exclude') };
    if (found.certificateCount === 0 && !found.isUnexpiredOnly) throw new Unanswered('not_found');
    return found;
  });
}

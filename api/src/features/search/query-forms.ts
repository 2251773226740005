import { domainRange, type HostRange } from '#core/intel/host-keys.ts';
import type { SearchType } from '#shared/catalog/modules.ts';
import { domainFromInput } from '#shared/indicators/domain.ts';
import { expected } from './module-search.ts';

const countryNames = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });

/** A domain, or a suffix such as `go.id` or `id`. */
export function nameIn(type: SearchType, text: string): string {
  return expected(type, /^[.@]?([a-z]{2,24})$/i.exec(text)?.[1]?.toLowerCase() ?? domainFromInput(text));
}

/** A two-letter code in capitals, and the names under that country's suffix. */
export function countryIn(text: string): { code: string; hosts: HostRange } {
  const typed = text.toUpperCase();
  const code = expected(
    'country',
    /^[A-Z]{2}$/.test(typed) && countryNames.of(typed) ? typed.replace('UK', 'GB') : undefined,
  );
  return { code, hosts: domainRange(code.replace('GB', 'UK').toLowerCase()) };
}

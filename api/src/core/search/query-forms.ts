import { type SearchModule, type SearchType, searchTypeKey } from '#shared/catalog/modules.ts';
import { detectSearchType } from '#shared/catalog/search-types.ts';
import { domainFromInput } from '#shared/indicators/domain.ts';
import { domainRange, type HostRange } from '../intel/host-keys.ts';
import { invalidField } from '../refusal.ts';

const countryNames = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });

/** Refuses a query of the wrong form, saying what its type expects. */
export function expected<Value>(type: SearchType, value: Value | undefined): Value {
  if (value === undefined) throw invalidField('query', `${searchTypeKey(type)}.expected`);
  return value;
}

const unquoted = (query: string): string => query.trim().replace(/^["'<“](.+)["'>”]$/, '$1');

/** How a module reads a query. It refuses a type that the module does not have. */
export function typeIn(
  module: SearchModule,
  { type, query }: { type: string; query: string },
): { type: SearchType; isDetected: boolean; query: string } {
  const chosen = module.types.find((each) => each === type);
  if (!chosen) throw invalidField('type', 'validation.oneOf', { choices: module.types.join(', ') });
  if (chosen !== 'all') return { type: chosen, isDetected: false, query };
  const detected = detectSearchType(module, unquoted(query));
  // Around words, quotes make a phrase. Around an indicator they only came along with it.
  return { type: detected, isDetected: true, query: detected === 'keyword' ? query : unquoted(query) };
}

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

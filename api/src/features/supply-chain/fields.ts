import { domainIn, isPageOnSharedHost } from '#core/companies/website.ts';
import { tidyCell } from '#platform/spreadsheets/sheet.ts';
import type { Message } from '#shared/catalog/locales.ts';
import { checkInput, type Problems } from '#shared/contract/check-input.ts';
import { type SupplierFields, supplierFields } from '#shared/contract/suppliers.ts';
import { companyWords } from '#shared/indicators/company.ts';
import { countryOf } from '#shared/indicators/country.ts';
import { isPublicSuffix } from '#shared/indicators/domain.ts';

export const NO_FIELDS: SupplierFields = {
  name: '',
  aliases: [],
  domains: [],
  country: '',
  criticality: 'medium',
  dataShared: '',
  contact: '',
};

function domainProblems(text: string): Message[] {
  const [domain, values] = [domainIn(text), { value: text.slice(0, 100) }];
  if (!domain) return [{ key: 'validation.claim.domain', values }];
  if (isPageOnSharedHost(text)) return [{ key: 'validation.supplierPage', values: { value: domain } }];
  return isPublicSuffix(domain) ? [{ key: 'validation.supplierSuffix', values }] : [];
}

function nameProblems(name: string): Message[] {
  if (companyWords(name).length === 0) return [{ key: 'validation.supplierName' }];
  // One star can be a part of a name, as in E*Trade.
  return /\*\*|\?\?/.test(name) ? [{ key: 'validation.supplierMasked' }] : [];
}

/** The same rules for the form and for each row of a file. */
export function checkFields(
  given: SupplierFields,
): { fields: SupplierFields; problems?: undefined } | { problems: Problems } {
  const typedName = tidyCell(given.name);
  // "PT.ABC" is a name, although it has the shape of a domain.
  const isAddress = given.domains.length === 0 && !/\p{Lu}/u.test(typedName) && domainIn(typedName) !== undefined;
  const typed = isAddress ? [typedName] : given.domains;
  const domains = [...new Set(typed.flatMap((text) => domainIn(text) ?? []))];
  const name = (!isAddress && typedName) || (domains[0] ?? '');
  const aliases = [...new Set(given.aliases.map(tidyCell))].filter((alias) => alias && alias !== name);
  const country = countryOf(given.country) ?? '';
  const fields = { ...given, name, aliases, domains, country, contact: tidyCell(given.contact) };
  const found = Object.entries({
    name: name || typed.length === 0 ? nameProblems(name) : [],
    aliases: aliases.flatMap(nameProblems),
    domains: typed.flatMap(domainProblems),
    country:
      given.country && !country ? [{ key: 'validation.country', values: { value: given.country.slice(0, 100) } }] : [],
    ...checkInput(supplierFields, fields).problems,
  }).filter(([, messages]) => messages.length > 0);
  return found.length > 0 ? { problems: Object.fromEntries(found) } : { fields };
}

type Known = Pick<SupplierFields, 'name' | 'domains'>;

/** Returns a test for the same supplier. Namesakes differ by domain, and sister companies on one domain by name. */
export function sameAs(one: Known): (other: Known) => boolean {
  return (other) => {
    const sharesDomain = one.domains.some((domain) => other.domains.includes(domain));
    if (sharesDomain && [one, other].some(({ name, domains }) => domains.includes(name))) return true;
    const mayBeSame = sharesDomain || one.domains.length === 0 || other.domains.length === 0;
    return mayBeSame && keyOf(one) === keyOf(other);
  };
}

const keys = new WeakMap<Known, string>();

/** Remembered, because an import compares each row with every supplier. */
function keyOf(known: Known): string {
  const key = keys.get(known) ?? companyWords(known.name).join('');
  keys.set(known, key);
  return key;
}

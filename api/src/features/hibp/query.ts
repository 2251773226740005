import type { Request } from 'express';
import { refuse } from '#core/refusal.ts';
import { domainFromInput } from '#shared/indicators/domain.ts';
import type { BreachModel } from './breach-model.ts';

/** As at HIBP, a parameter's name is read in any case. */
function parameter({ query }: Request, name: string): string | undefined {
  const values = Object.entries(query).flatMap(([key, value]) =>
    key.toLowerCase() === name.toLowerCase() ? value : [],
  );
  if (values.length > 1) throw refuse(400, 'hibp_parameter', { name });
  return String(values[0] ?? '').trim() || undefined;
}

export function flagIn(request: Request, name: string): boolean | undefined {
  const value = parameter(request, name)?.toLowerCase();
  if (value && value !== 'true' && value !== 'false') throw refuse(400, 'hibp_parameter', { name });
  return value ? value === 'true' : undefined;
}

/** The `domain` parameter, which keeps the breaches of one site. */
export function siteFilterIn(request: Request): (breach: BreachModel) => boolean {
  const typed = parameter(request, 'domain');
  const domain = typed && domainFromInput(typed);
  return ({ Domain }) => !typed || Domain === domain;
}

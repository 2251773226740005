import { z } from 'zod';
import type { Endpoint } from '#shared/contract/endpoint.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const textsByField: Record<string, string> = {
  segment: 'combo-binder',
  email: 'ayu@example.com',
  domain: 'example.com',
  host: 'www.example.com',
  query: 'example.com',
  text: 'hxxps://login.example[.]net/a 203.0.113.7 CVE-2021-44228',
  password: 'a long passphrase',
  currentPassword: 'your password',
};
const textsByFormat: Record<string, string> = {
  date: '2026-01-01',
  'date-time': '2026-01-01T00:00:00Z',
  uri: 'https://example.com/',
};

/** What stands for a value of each type, where the schema leaves the choice. */
export interface Fillers {
  text(field: string, format?: string): string;
  number(minimum?: number): number;
  flag: boolean;
}

const READABLE: Fillers = {
  text: (field, format = '') => textsByField[field] ?? textsByFormat[format] ?? 'Example',
  number: (minimum = 1) => Math.max(minimum, 1),
  flag: true,
};

function leastValueOf(schema: Schema, field: string, fill: Fillers): unknown {
  const [first] = schema.anyOf ?? schema.oneOf ?? [];
  if (first) return leastValueOf(first, field, fill);
  if ('const' in schema || schema.enum) return schema.const ?? schema.enum?.[0];
  switch (schema.type) {
    case 'object':
      return Object.fromEntries(
        (schema.required ?? []).map((name) => [name, leastValueOf(schema.properties?.[name] as Schema, name, fill)]),
      );
    case 'array':
      return [leastValueOf(schema.items as Schema, field, fill)];
    case 'string':
      return fill.text(field, schema.format);
    case 'boolean':
      return fill.flag;
    default:
      return fill.number(schema.minimum);
  }
}

/** Only the fields that the endpoint requires. */
export function leastInputOf({ input }: Endpoint, fill: Fillers): object {
  return leastValueOf(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }), '', fill) as object;
}

/** An input that the endpoint accepts: its required fields, under its own `example`. */
export function exampleOf(endpoint: Endpoint): Record<string, unknown> {
  return { ...leastInputOf(endpoint, READABLE), ...endpoint.example };
}

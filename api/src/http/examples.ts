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

function leastValueOf(schema: Schema, field: string): unknown {
  const [first] = schema.anyOf ?? schema.oneOf ?? [];
  if (first) return leastValueOf(first, field);
  if ('const' in schema || schema.enum) return schema.const ?? schema.enum?.[0];
  switch (schema.type) {
    case 'object':
      return Object.fromEntries(
        (schema.required ?? []).map((name) => [name, leastValueOf(schema.properties?.[name] as Schema, name)]),
      );
    case 'array':
      return [leastValueOf(schema.items as Schema, field)];
    case 'string':
      return textsByField[field] ?? textsByFormat[schema.format ?? ''] ?? 'Example';
    case 'boolean':
      return true;
    default:
      return Math.max(schema.minimum ?? 1, 1);
  }
}

/** An input that the endpoint accepts: its required fields, under its own `example`. */
export function exampleOf({ input, example }: Endpoint): Record<string, unknown> {
  const schema = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  return { ...(leastValueOf(schema, '') as object), ...example };
}

import type { Schema } from '#shared/client/operations.ts';

function fieldsOutline({ properties = {}, required = [], additionalProperties }: Schema, indent: string): string {
  const inner = `${indent}  `;
  const lines = Object.entries(properties).map(
    ([name, field]) => `${inner}${name}${required.includes(name) ? '' : '?'}: ${outlineOf(field, inner)}\n`,
  );
  if (typeof additionalProperties === 'object')
    lines.push(`${inner}[name]: ${outlineOf(additionalProperties, inner)}\n`);
  return lines.length > 0 ? `{\n${lines.join('')}${indent}}` : '{}';
}

function typeOutline(schema: Schema, indent: string): string {
  const { type = 'any', format, items = {} } = schema;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.map((choice) => outlineOf(choice, indent)).join(' | ');
  if ('const' in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (type === 'array') return `[${outlineOf(items, indent)}]`;
  return type === 'object' ? fieldsOutline(schema, indent) : (format ?? [type].flat().join(' | '));
}

/** A schema in the notation of a programmer's types, which is shorter to read than JSON Schema. */
export function outlineOf(schema: Schema, indent = ''): string {
  return typeOutline(schema, indent) + ('default' in schema ? ` = ${JSON.stringify(schema.default)}` : '');
}

// An OpenAPI document as the reference reads it.
import type { Access } from '../catalog/permissions.ts';

export interface Schema {
  type?: string | string[];
  format?: string;
  enum?: unknown[];
  const?: unknown;
  examples?: string[];
  default?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header';
  required?: boolean;
  schema: Schema;
  example?: unknown;
}

type Content = Record<string, { schema: Schema; example?: Record<string, unknown> }>;

interface Described {
  operationId: string;
  summary: string;
  tags: string[];
  'x-access': Access;
  'x-paid': boolean;
  security: Record<string, unknown>[];
  parameters?: Parameter[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

export interface Operation {
  id: string;
  method: string;
  path: string;
  summary: string;
  topic: string;
  access: Access;
  isPaid: boolean;
  takesKeys: boolean;
  parameters: Parameter[];
  body?: Content[string] & { isUpload: boolean };
  /** Absent when the answer is a file. */
  answer?: Schema;
}

export function operationsIn(document: Record<string, unknown>): Operation[] {
  const paths = document.paths as Record<string, Record<string, Described>>;
  const inOrder = Object.entries(paths).sort(([a], [b]) => (a < b ? -1 : 1));
  return inOrder.flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, described]) => {
      const [[type, body] = []] = Object.entries(described.requestBody?.content ?? {});
      return {
        id: described.operationId,
        method: method.toUpperCase(),
        path,
        summary: described.summary,
        topic: described.tags[0] ?? '',
        access: described['x-access'],
        isPaid: described['x-paid'],
        takesKeys: described.security.some((schemes) => 'apiKey' in schemes),
        parameters: described.parameters ?? [],
        body: body && { ...body, isUpload: type === 'multipart/form-data' },
        answer: described.responses[200]?.content?.['application/json']?.schema,
      };
    }),
  );
}

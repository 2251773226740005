import { API_PREFIX } from '../contract/endpoint.ts';
import type { Operation } from './operations.ts';

/** A call as someone has typed it. An upload's other fields are in `body` too, as JSON. */
export interface Draft {
  parameters: Record<string, string>;
  body: string;
}

export function exampleDraft({ parameters, body }: Operation): Draft {
  return {
    parameters: Object.fromEntries(parameters.map(({ name, example }) => [name, String(example ?? '')])),
    body: body ? JSON.stringify(body.example ?? {}, null, 2) : '',
  };
}

function filledIn({ parameters }: Operation, draft: Draft, place: 'query' | 'header'): [string, string][] {
  return parameters.flatMap(({ name, in: where }): [string, string][] => {
    const value = draft.parameters[name];
    return where === place && value ? [[name, value]] : [];
  });
}

export const headersOf = (operation: Operation, draft: Draft): [string, string][] =>
  filledIn(operation, draft, 'header');

export function pathOf(operation: Operation, draft: Draft): string {
  const path = operation.path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(draft.parameters[name] ?? ''));
  const query = String(new URLSearchParams(filledIn(operation, draft, 'query')));
  return API_PREFIX + path + (query && `?${query}`);
}

/** Undefined while what is typed is not a JSON object. */
export function fieldsOf({ body }: Draft): Record<string, unknown> | undefined {
  try {
    const fields: unknown = JSON.parse(body);
    return fields && typeof fields === 'object' ? (fields as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

function bodyFlags({ body }: Operation, draft: Draft): string[] {
  if (!body) return [];
  const fields = fieldsOf(draft);
  if (!body.isUpload)
    return [
      `-H 'Content-Type: application/json'`,
      `--data-raw ${quoted(fields ? JSON.stringify(fields) : draft.body)}`,
    ];
  const texts = Object.entries(fields ?? {}).map(([name, value]) => `--form-string ${quoted(`${name}=${value}`)}`);
  return [...texts, '-F file=@list.csv'];
}

/** For a POSIX shell, which supplies the secret: `RONDA_KEY`, or `RONDA_TOKEN` where a key will not do. */
export function curlOf(origin: string, operation: Operation, draft: Draft): string {
  const { method, access, takesKeys, answer } = operation;
  // A public call that changes something needs a CSRF token, which any bearer header stands in for.
  const needsSecret = access !== 'public' || method !== 'GET';
  return [
    `curl -sS${method === 'GET' ? '' : ` -X ${method}`} ${quoted(origin + pathOf(operation, draft))}`,
    ...(needsSecret ? [`-H "Authorization: Bearer $${takesKeys ? 'RONDA_KEY' : 'RONDA_TOKEN'}"`] : []),
    ...headersOf(operation, draft).map(([name, value]) => `-H ${quoted(`${name}: ${value}`)}`),
    ...bodyFlags(operation, draft),
    ...(answer ? [] : ['-OJ']),
  ].join(' \\\n  ');
}

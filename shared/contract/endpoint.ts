import type { z } from 'zod';
import { keyScopes } from '../catalog/api-keys.ts';
import type { PaidAction } from '../catalog/paid-actions.ts';
import type { Access } from '../catalog/permissions.ts';

export const API_PREFIX = '/cti-api/api';

export interface Upload {
  maxMegabytes: number;
  /** For a list that people keep in a spreadsheet. */
  extensions?: string[];
  /** As a file's name shows them. A name that shows none, such as `dump` or `a.log`, counts as `txt`. */
  types?: string[];
}

/** Validation, the access check, the charge, the OpenAPI document and the typed client all come from this. */
export interface Endpoint<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
  Who extends Access = Access,
> {
  summary: string;
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Under the API prefix. Each `{name}` is a field of the input. */
  path: string;
  access: Who;
  /** The paid action that it is, or how to tell which from the input. */
  cost?: PaidAction | ((input: Record<string, unknown>) => PaidAction);
  /** Path parameters together with the query (GET, DELETE) or the body (POST, PATCH). */
  input: Input;
  /** Every answer is parsed with this, so a field that is not declared cannot leak. */
  output: Output;
  /** The body is a form with a `file`, in place of JSON. Its other fields may also be in the query. */
  upload?: Upload;
  /** It still answers during maintenance, when all else is for the operator alone. */
  isEssential?: boolean;
  /** For the reference, where the least input that the schema allows would not work or would teach nothing. */
  example?: Partial<z.input<Input>>;
  /** Whether an API key may call it. By default it may where `access` is one of a key's scopes. */
  takesKeys?: boolean;
}

export function endpoint<Input extends z.ZodObject, Output extends z.ZodType, Who extends Access>(
  definition: Endpoint<Input, Output, Who>,
): Endpoint<Input, Output, Who> {
  return definition;
}

export function pathParameters({ path }: Endpoint): string[] {
  return path.match(/(?<=\{)\w+(?=\})/g) ?? [];
}

export function isOpenToKeys({ access, takesKeys }: Endpoint): boolean {
  return takesKeys ?? keyScopes.some((scope) => scope === access);
}

export function hasBody({ method }: Endpoint): boolean {
  return method === 'POST' || method === 'PATCH';
}

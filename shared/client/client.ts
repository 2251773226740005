import type { z } from 'zod';
import { API_PREFIX, type Endpoint, hasBody, pathParameters } from '../contract/endpoint.ts';
import { type Failure, fileDownload } from '../contract/fields.ts';

export type InputOf<Of extends Endpoint> = z.input<Of['input']>;
export type OutputOf<Of extends Endpoint> = z.output<Of['output']>;

/** A call that the server answered with a failure. `data` is absent when the answer was not the API's, as from a proxy. */
export class CallError extends Error {
  readonly status: number;
  readonly data: Partial<Failure> | undefined;

  constructor(status: number, data: Partial<Failure> | undefined) {
    super(data?.message ?? `HTTP ${status}`);
    this.status = status;
    this.data = data;
  }
}

export interface CallOptions {
  file?: File;
  idempotencyKey?: string;
  signal?: AbortSignal;
}

export type Call = <Of extends Endpoint>(
  endpoint: Of,
  input: InputOf<Of>,
  options?: CallOptions,
) => Promise<OutputOf<Of>>;

interface ClientOptions {
  /** Empty in a browser, for the page's own. */
  origin: string;
  headers(): Record<string, string>;
}

function encode(
  endpoint: Endpoint,
  input: Record<string, unknown>,
  file?: File,
): { path: string; body?: string | FormData } {
  const inPath = pathParameters(endpoint);
  const path = endpoint.path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(input[name])));
  const fields = Object.entries(input).filter(([name, value]) => value !== undefined && !inPath.includes(name));
  if (hasBody(endpoint) && !endpoint.upload) return { path, body: JSON.stringify(Object.fromEntries(fields)) };

  const texts = fields.flatMap(([name, value]): [string, string][] => (value === null ? [] : [[name, String(value)]]));
  if (!endpoint.upload) return { path: texts.length > 0 ? `${path}?${new URLSearchParams(texts)}` : path };
  const body = new FormData();
  for (const [name, value] of texts) body.set(name, value);
  if (file) body.set('file', file);
  return { path, body };
}

export async function toDownload(response: Response): Promise<z.output<typeof fileDownload>> {
  return {
    name: /filename="?([^";]+)/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? 'download',
    contentType: response.headers.get('content-type') ?? '',
    content: new Uint8Array(await response.arrayBuffer()),
  };
}

export function createClient({ origin, headers }: ClientOptions): Call {
  return async <Of extends Endpoint>(endpoint: Of, input: InputOf<Of>, options: CallOptions = {}) => {
    const { path, body } = encode(endpoint, input, options.file);
    const response = await fetch(origin + API_PREFIX + path, {
      method: endpoint.method,
      body,
      signal: options.signal,
      headers: {
        ...headers(),
        ...(typeof body === 'string' && { 'content-type': 'application/json' }),
        ...(options.idempotencyKey && { 'idempotency-key': options.idempotencyKey }),
      },
    });
    if (!response.ok) {
      throw new CallError(response.status, (await response.json().catch(() => undefined)) as Failure | undefined);
    }
    return (await (endpoint.output === fileDownload ? toDownload(response) : response.json())) as OutputOf<Of>;
  };
}

import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ExplainedError } from '#platform/errors.ts';
import { RefusedError } from '#platform/net/address-guard.ts';
import type { HttpClient, HttpResponse } from '#platform/net/http-client.ts';
import { MINUTE, SECOND } from '#platform/time.ts';
import type { Downloaded } from './feed-definition.ts';

const ATTEMPTS = 3;
const LONGEST_WAIT = MINUTE;
const LIMITS = { timeout: 10 * MINUTE, maxBytes: 512 * 2 ** 20 };

export class StatusError extends ExplainedError {
  readonly isPassing: boolean;
  /** Milliseconds that the publisher asked us to wait. */
  readonly retryAfter: number;

  constructor({ status, header }: HttpResponse) {
    super(`the publisher answered HTTP ${status}`);
    this.isPassing = status === 429 || status >= 500;
    const wait = header('retry-after') ?? '';
    this.retryAfter = (/^\d+$/.test(wait) ? Number(wait) * SECOND : Date.parse(wait) - Date.now()) || 0;
  }
}

interface DownloadRequest {
  url: string;
  headers: Record<string, string>;
  path: string;
  signal: AbortSignal | undefined;
}

/** The answer goes to a file first, so that a cut-off download stores nothing. */
export async function download(
  http: HttpClient,
  { url, headers, path, signal }: DownloadRequest,
): Promise<Downloaded | undefined> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await http.request(url, { ...LIMITS, headers, signal }, async (response) => {
        if (response.status === 304) return undefined;
        if (response.status !== 200) throw new StatusError(response);
        await pipeline(response.body, createWriteStream(path, { mode: 0o600 }));
        return { path, header: response.header };
      });
    } catch (error) {
      const isPassing = error instanceof StatusError ? error.isPassing : !(error instanceof RefusedError);
      const wait = Math.max(attempt * attempt * 500, error instanceof StatusError ? error.retryAfter : 0);
      if (!isPassing || attempt === ATTEMPTS || wait > LONGEST_WAIT) throw error;
      await sleep(wait, undefined, { signal });
    }
  }
}

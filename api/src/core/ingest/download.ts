import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { outageOf } from '#platform/db/outage.ts';
import { ExplainedError } from '#platform/errors.ts';
import { RefusedError } from '#platform/net/address-guard.ts';
import type { HttpClient, HttpResponse } from '#platform/net/http-client.ts';
import { MINUTE, SECOND } from '#platform/time.ts';
import type { Downloaded, DownloadOptions } from './feed-definition.ts';

const ATTEMPTS = 3;
const LONGEST_WAIT = MINUTE;
const LIMITS = { timeout: 10 * MINUTE, maxBytes: 512 * 2 ** 20 };

export class StatusError extends ExplainedError {
  readonly status: number;
  readonly isThrottled: boolean;
  /** Milliseconds that the publisher asked us to wait. */
  readonly retryAfter: number;

  constructor({ status, header }: HttpResponse, throttledStatuses: number[] = []) {
    super(`the publisher answered HTTP ${status}`);
    this.status = status;
    this.isThrottled = status === 429 || throttledStatuses.includes(status);
    const wait = header('retry-after') ?? '';
    this.retryAfter = (/^\d+$/.test(wait) ? Number(wait) * SECOND : Date.parse(wait) - Date.now()) || 0;
  }
}

interface DownloadRequest extends DownloadOptions {
  url: string;
  headers: Record<string, string> | undefined;
  path: string;
  signal: AbortSignal;
  throttledStatuses: number[] | undefined;
  pace(): Promise<void>;
}

function isPassing(error: unknown): boolean {
  if (outageOf(error)) return false;
  return error instanceof StatusError ? error.isThrottled || error.status >= 500 : !(error instanceof RefusedError);
}

/** The answer goes to a file first, so that a cut-off download stores nothing. */
export async function download(
  http: HttpClient,
  { url, path, pace, throttledStatuses, isMissingEmpty, ...options }: DownloadRequest,
): Promise<Downloaded | undefined> {
  for (let attempt = 1; ; attempt++) {
    await pace();
    try {
      return await http.request(url, { ...LIMITS, ...options }, async (response) => {
        if (response.status === 304 || (response.status === 404 && isMissingEmpty)) return undefined;
        if (response.status !== 200) throw new StatusError(response, throttledStatuses);
        await pipeline(response.body, createWriteStream(path, { mode: 0o600 }));
        return { path, header: response.header };
      });
    } catch (error) {
      const wait = Math.max(attempt * attempt * 500, error instanceof StatusError ? error.retryAfter : 0);
      if (!isPassing(error) || attempt === ATTEMPTS || wait > LONGEST_WAIT) throw error;
      await sleep(wait, undefined, { signal: options.signal });
    }
  }
}

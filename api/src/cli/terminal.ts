import { Refusal } from '#core/refusal.ts';
import { describeFailure, outageOf } from '#platform/db/outage.ts';
import { ExplainedError } from '#platform/errors.ts';
import { translator } from '#platform/i18n.ts';

/** Results. Resolves once the text is written, so that a slow reader holds the command back. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

/** Progress and notices. */
export function notice(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function explain(error: unknown): string {
  if (error instanceof ExplainedError) return error.message;
  if (outageOf(error)) return describeFailure(error);
  if (error instanceof AggregateError) return error.errors.map(explain).join('\n');
  if (error instanceof Refusal) {
    const t = translator('en');
    const fields = Object.entries(error.details.fields ?? {});
    return (
      fields
        .flatMap(([field, messages]) => messages.map(({ key, values }) => `${field}: ${t(key, values)}`))
        .join('\n') || error.message
    );
  }
  return error instanceof Error ? `${error.message}\n${error.stack}` : String(error);
}

/** Aborts on SIGINT or SIGTERM, for a command that must put things in order before it ends. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => controller.abort(new ExplainedError('stopped')));
  }
  return controller.signal;
}

export function untilAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())));
}

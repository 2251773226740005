/** A failure whose message tells the operator what to fix, so it is shown without a stack trace. */
export class ExplainedError extends Error {}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Says in which file an explained failure happened. Any other is ours, and stays as it is. */
export function inFile(name: string, error: unknown): unknown {
  return error instanceof ExplainedError ? new ExplainedError(`${name}: ${error.message}`) : error;
}

import type { ScanFailure } from '#shared/catalog/attack-surface.ts';

export class ScanStopped extends Error {
  /** Undefined when it was cancelled, or another worker has it. */
  readonly failure: ScanFailure | undefined;

  constructor(failure?: ScanFailure) {
    super(failure ?? 'cancelled');
    this.failure = failure;
  }
}

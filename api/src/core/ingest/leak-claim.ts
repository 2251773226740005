import type { Indicator } from '#shared/indicators/indicator.ts';
import type { LeakClaim } from '../intel/leak-claims.ts';

export function findLeakClaim(_text: string, _indicators: Indicator[]): LeakClaim | undefined {
  return undefined;
}

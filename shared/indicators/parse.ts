import type { Indicator, IndicatorType } from './indicator.ts';

/** Reads what someone typed as an indicator of this type. Undefined when it is not one. */
export function parseIndicator(_type: IndicatorType, _typed: string): string | undefined {
  return undefined;
}

/** The indicator that the whole text is, if it is one. */
export function detectIndicator(_typed: string): Indicator | undefined {
  return undefined;
}

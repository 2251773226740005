import { maskSensitiveText } from '#shared/indicators/mask.ts';
import type { Credential } from '../intel/credential.ts';

export interface Sanitised {
  text: string;
  /** The lines that were taken out. */
  credentials: Credential[];
  dataClasses: string[];
  wasMasked: boolean;
}

export function sanitise(raw: string): Sanitised {
  const text = maskSensitiveText(raw);
  return { text, credentials: [], dataClasses: [], wasMasked: text !== raw };
}

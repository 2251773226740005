import { DEFAULT_TIME_ZONE } from '#shared/catalog/locales.ts';
import { usePage } from './island.tsx';

/** Gives a time, or now, as a `datetime-local` field holds it: in the organisation's zone, whatever the browser's. */
export function useWallTime(): (time?: string) => string {
  const timeZone = usePage().session?.organisation.timeZone ?? DEFAULT_TIME_ZONE;
  return (time) => new Date(time ?? Date.now()).toLocaleString('sv', { timeZone }).slice(0, 16).replace(' ', 'T');
}

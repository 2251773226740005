import { useEffect, useRef } from 'react';
import type { Incident } from '#shared/contract/incidents.ts';

/** Loads a part of an incident again whenever the incident has been, so that the page never shows two states of it. */
export function useReloadWith(incident: Incident, { reload }: { reload(): void }): void {
  const first = useRef(incident);
  useEffect(() => {
    if (incident !== first.current) reload();
  }, [incident, reload]);
}

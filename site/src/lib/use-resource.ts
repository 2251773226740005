import { useCallback, useEffect, useState } from 'react';
import type { InputOf, OutputOf } from '#shared/client/client.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { call } from './api.ts';

export interface Resource<Data> {
  data: Data | undefined;
  error: unknown;
  reload(): void;
}

/** Loads an endpoint, again when its input changes, and every `refreshEvery` milliseconds while the tab is in view. */
export function useResource<Of extends Endpoint>(
  endpoint: Of,
  input: InputOf<Of>,
  refreshEvery?: number,
): Resource<OutputOf<Of>> {
  const key = JSON.stringify(input);
  const [state, setState] = useState<{ key: string; data?: OutputOf<Of>; error?: unknown }>();
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((earlier) => earlier + 1), []);

  useEffect(() => {
    let isCurrent = true;
    let timer: ReturnType<typeof setInterval> | undefined;
    const settle = (outcome: { data?: OutputOf<Of>; error?: unknown }): void => {
      if (!isCurrent) return;
      setState({ key, ...outcome });
      if (refreshEvery) timer = setInterval(() => document.hidden || reload(), refreshEvery);
    };
    call(endpoint, JSON.parse(key)).then(
      (data) => settle({ data }),
      (error) => settle({ error }),
    );
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [endpoint, key, round, refreshEvery, reload]);

  const current = state?.key === key ? state : undefined;
  return { data: current?.data, error: current?.error, reload };
}

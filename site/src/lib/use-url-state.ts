import { useState } from 'react';
import { usePage } from './island.tsx';

type UrlState = Record<string, string | undefined>;

/** Filters and the open item, kept in the address so that it can be reloaded and shared. Never a secret. */
export function useUrlState(): [UrlState, (changes: UrlState) => void] {
  const { search } = usePage();
  const [state, setState] = useState<UrlState>(() => Object.fromEntries(new URLSearchParams(search)));

  function update(changes: UrlState): void {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.replaceState(null, '', url);
    setState(Object.fromEntries(url.searchParams));
  }

  return [state, update];
}

/** An address can hold anything, so a value from it counts only if it is one of the choices. */
export function oneOf<Choice extends string>(
  choices: readonly Choice[],
  value: string | undefined,
): Choice | undefined {
  return choices.find((choice) => choice === value);
}

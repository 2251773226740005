import { useSyncExternalStore } from 'react';

function subscribe(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/** A link's secret is in its fragment, which only the browser has: undefined until the island is live. */
export function useFragment(name: string): string | undefined {
  return useSyncExternalStore(
    subscribe,
    () => new URLSearchParams(location.hash.slice(1)).get(name) ?? '',
    () => undefined,
  );
}

import { useSyncExternalStore } from 'react';

const never = (): (() => void) => () => {};

/** False on the server and while the island hydrates. */
export function useLive(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}

import { useState } from 'react';

export interface Cursors {
  /** Undefined on the first page. */
  current: string | undefined;
  pageNumber: number;
  forward(cursor: string): void;
  back(): void;
  reset(): void;
}

/** The API's cursors lead only forward, so the way back is remembered here. */
export function useCursors(): Cursors {
  const [trail, setTrail] = useState<string[]>([]);
  return {
    current: trail.at(-1),
    pageNumber: trail.length + 1,
    forward: (cursor) => setTrail([...trail, cursor]),
    back: () => setTrail(trail.slice(0, -1)),
    reset: () => setTrail([]),
  };
}

import { useState } from 'react';
import type { InputOf, OutputOf } from '#shared/client/client.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { type Resource, useResource } from './use-resource.ts';

export interface Cursors {
  pageNumber: number;
  forward(cursor: string): void;
  back(): void;
}

export type PagedResource<Data> = Resource<Data> & { cursors: Cursors };

/** One page of a list. The API's cursors lead only forward, so the way back is kept here, until the filter changes. */
export function usePagedResource<Of extends Endpoint>(
  endpoint: Of,
  filter: InputOf<Of>,
  refreshEvery?: number,
): PagedResource<OutputOf<Of>> {
  const key = JSON.stringify(filter);
  const [state, setState] = useState({ key, trail: [] as string[] });
  if (state.key !== key) setState({ key, trail: [] });
  const { trail } = state;
  return {
    ...useResource(endpoint, { ...filter, cursor: trail.at(-1) }, refreshEvery),
    cursors: {
      pageNumber: trail.length + 1,
      forward: (cursor) => setState({ key, trail: [...trail, cursor] }),
      back: () => setState({ key, trail: trail.slice(0, -1) }),
    },
  };
}

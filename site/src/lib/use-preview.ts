import { useRef, useState } from 'react';

export interface Preview<Data> {
  data: Data | undefined;
  /** Shows nothing, and drops an answer that is still on its way. */
  clear(): void;
  /** Of several that overlap, only the last one asked for is shown. */
  load(answer: Promise<Data>): Promise<void>;
}

/** What a chosen file would do if it were imported. */
export function usePreview<Data>(): Preview<Data> {
  const [data, setData] = useState<Data>();
  const awaited = useRef<Promise<Data>>(undefined);
  return {
    data,
    clear() {
      awaited.current = undefined;
      setData(undefined);
    },
    async load(answer) {
      awaited.current = answer;
      const arrived = await answer;
      if (awaited.current === answer) setData(arrived);
    },
  };
}

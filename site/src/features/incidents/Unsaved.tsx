import { createContext, type ReactNode, useContext, useEffect, useState } from 'react';

interface Typed {
  text: string;
  /** Of the saved text that it started from. */
  version: number;
}

interface Unsaved {
  texts: Record<string, Typed>;
  /** With nothing, forgets it. */
  keep(name: string, typed?: Typed): void;
}

const UnsavedContext = createContext<Unsaved>({ texts: {}, keep: () => {} });

export const useUnsaved = (): Unsaved => useContext(UnsavedContext);

/** Holds what is being typed above the tabs, so that it outlasts a change of tab or language and a failed refresh. */
export function KeepsUnsaved({ children }: { children: ReactNode }): ReactNode {
  const [texts, setTexts] = useState<Unsaved['texts']>({});
  const hasAny = Object.keys(texts).length > 0;
  useEffect(() => {
    if (!hasAny) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [hasAny]);

  const keep: Unsaved['keep'] = (name, typed) =>
    setTexts(({ [name]: _earlier, ...others }) => (typed ? { ...others, [name]: typed } : others));
  return <UnsavedContext value={{ texts, keep }}>{children}</UnsavedContext>;
}

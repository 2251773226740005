import type { ReactNode } from 'react';
import { useLive } from '#site/lib/use-live.ts';

/** Disabled until its island is live, so that nothing typed is lost and the browser never submits it itself. */
export function Form({
  onSubmit,
  className = 'stack',
  children,
}: {
  onSubmit(): void;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const isLive = useLive();
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <fieldset className={className} disabled={!isLive}>
        {children}
      </fieldset>
    </form>
  );
}

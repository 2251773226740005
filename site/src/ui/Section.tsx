import type { ReactNode } from 'react';

interface SectionProps {
  title: string;
  text?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, text, action, children }: SectionProps): ReactNode {
  return (
    <section className="stack stack-tight" aria-label={title}>
      <div className="row row-between">
        <div>
          <h2>{title}</h2>
          {text && <p className="muted">{text}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

/** A titled part of a drawer or a card. */
export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="stack stack-tight">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

/** Pairs of a name and a value. A pair with no value is left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

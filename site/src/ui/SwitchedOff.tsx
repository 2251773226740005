import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { Notice } from './Notice.tsx';

const PLACES = {
  connections: { path: '/dashboard/operator/connections', message: 'connections.title' },
  lookups: { path: '/dashboard/osint?tab=services', message: 'osint.switchOn' },
  mail: { path: '/dashboard/operator/installation', message: 'installation.title' },
};

/** Says that something needs a connection which is off, and leads the operator to its switch. */
export function SwitchedOff({
  at = 'connections',
  children,
}: {
  at?: keyof typeof PLACES;
  children: ReactNode;
}): ReactNode {
  const { t, can, href } = usePage();
  const toSwitch = can('operator') && (
    <a className="button button-outline" href={href(PLACES[at].path)}>
      {t(PLACES[at].message)}
    </a>
  );
  return (
    <Notice isWarning action={toSwitch}>
      {children}
    </Notice>
  );
}

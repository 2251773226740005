import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from './Badge.tsx';

/** What a breach exposed. A name that has no translation is shown as its source gave it. */
export function DataClasses({ names }: { names: string[] }): ReactNode {
  const { t } = usePage();
  return (
    <span className="inline">
      {names.map((name) => (
        <Badge key={name}>
          {t(`dataClasses.${name.toLowerCase().replace(/\W+/g, '-')}`, { defaultValue: '{{name}}', name })}
        </Badge>
      ))}
    </span>
  );
}

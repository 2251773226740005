import type { ComponentProps, ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { TextField } from './Field.tsx';

/** A date and time in the organisation's zone, which its hint names. */
export function MomentField({ hint, ...field }: ComponentProps<typeof TextField>): ReactNode {
  const { t, session } = usePage();
  const zone = t('incidents.inZone', { zone: session?.organisation.timeZone });
  return <TextField {...field} type="datetime-local" hint={hint ? `${hint} ${zone}` : zone} />;
}

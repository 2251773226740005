import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { SelectField } from './Field.tsx';

const INDONESIAN_ZONES = ['Asia/Jakarta', 'Asia/Makassar', 'Asia/Jayapura'];

/** Only for the browser: the server's list of zones may differ from it. */
export function TimeZoneField({ value, onChange }: { value: string; onChange(zone: string): void }): ReactNode {
  const { t } = usePage();
  const zones = new Set([...INDONESIAN_ZONES, 'UTC', ...Intl.supportedValuesOf('timeZone'), value]);
  const options = [...zones].map((zone) => ({ value: zone, label: zone.replaceAll('_', ' ') }));
  return <SelectField label={t('organisation.timeZone')} {...{ value, onChange, options }} />;
}

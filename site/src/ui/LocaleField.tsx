import type { ReactNode } from 'react';
import type { Locale } from '#shared/catalog/locales.ts';
import { SelectField } from './Field.tsx';

const options: { value: Locale; label: string }[] = [
  { value: 'id', label: 'Bahasa Indonesia' },
  { value: 'en', label: 'English' },
];

export function LocaleField(props: { label: string; value: Locale; onChange(value: Locale): void }): ReactNode {
  return <SelectField<Locale> {...props} options={options} />;
}

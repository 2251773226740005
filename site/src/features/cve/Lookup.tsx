import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { SuggestField } from './SuggestField.tsx';

export type Terms = Record<'query' | 'vendor' | 'product' | 'version', string>;

interface LookupProps {
  terms: Terms;
  errors: Record<string, string[] | undefined>;
  onChange(terms: Terms): void;
  onSubmit(): void;
}

export function Lookup({ terms, errors, onChange, onSubmit }: LookupProps): ReactNode {
  const { t } = usePage();
  const bind = (
    name: keyof Terms,
  ): { label: string; value: string; error?: string; onChange(value: string): void } => ({
    label: t(`cve.fields.${name}`),
    value: terms[name],
    error: errors[name]?.[0],
    onChange: (value) => onChange({ ...terms, [name]: value }),
  });
  return (
    <Form className="field-row cve-lookup" onSubmit={onSubmit}>
      <SuggestField {...bind('query')} field="name" placeholder="CVE-2021-44228" />
      <SuggestField {...bind('vendor')} field="vendor" />
      <SuggestField {...bind('product')} field="product" vendor={terms.vendor} />
      <TextField {...bind('version')} autoComplete="off" />
      <Button type="submit" variant="primary" icon={Search}>
        {t('cve.search')}
      </Button>
    </Form>
  );
}

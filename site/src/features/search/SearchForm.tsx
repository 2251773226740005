import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { type SearchType, searchTypeGroups, searchTypeKey } from '#shared/catalog/modules.ts';
import { sortOrders } from '#shared/contract/search.ts';
import { usePage } from '#site/lib/island.tsx';
import { Button } from '#site/ui/Button.tsx';
import { DateRange } from '#site/ui/DateRange.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { GLOBAL, type SearchScreen } from './use-search-screen.ts';

export function SearchForm({ screen: { module, types, form, url, submit } }: { screen: SearchScreen }): ReactNode {
  const { t } = usePage();
  const { type } = form.values;
  const slug = module?.slug ?? GLOBAL;
  const options = Object.entries(searchTypeGroups).flatMap(([group, members]: [string, readonly SearchType[]]) =>
    members
      .filter((each) => types.includes(each))
      .map((value) => ({
        value: value as string,
        label: t(`${searchTypeKey(value)}.title`),
        group: t(`search.typeGroups.${group}`),
      })),
  );
  return (
    <Form className="card stack stack-tight" onSubmit={() => submit(slug)}>
      <p className="muted">{t(`modules.${slug}.description`)}</p>
      <div className="field-row">
        <SelectField
          label={t('search.type')}
          value={type}
          options={options}
          onChange={(chosen) => form.set({ type: chosen, ...(type === 'password' && { query: '' }) })}
        />
        <TextField
          label={t('search.query')}
          type={type === 'password' ? 'password' : 'search'}
          autoComplete="off"
          placeholder={t(`${searchTypeKey(type)}.placeholder`)}
          {...form.field('query')}
        />
        <Button type="submit" variant="primary" icon={Search} isPending={form.isPending}>
          {t('search.submit')}
        </Button>
      </div>
      <details className="search-options" open={Boolean(url.from) || url.sort === 'oldest' || undefined}>
        <summary>{t('search.options')}</summary>
        <div className="field-row">
          <DateRange range={form.values} onChange={form.set} />
          {module && (
            <SelectField
              label={t('search.sort')}
              options={sortOrders.map((value) => ({ value, label: t(`search.sorts.${value}`) }))}
              {...form.field('sort')}
            />
          )}
        </div>
        <p className="hint">{t('search.syntax')}</p>
      </details>
    </Form>
  );
}

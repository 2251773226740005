import { Plus, ShieldCheck, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Allowed, allowName, disallowName, listAllowed } from '#shared/contract/brand.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Button, IconButton } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';

const BLANK = { value: '', note: '' };

export function Allowlist({ onChange }: { onChange(): void }): ReactNode {
  const { t, can, date } = usePage();
  const list = usePagedResource(listAllowed, {});
  const form = useForm(BLANK);
  const change = (work: () => Promise<unknown>): Promise<void> =>
    form.run(() => work().then(list.reload).then(onChange));
  const add = (): Promise<void> => call(allowName, form.values).then(() => form.set(BLANK));

  const columns: Column<Allowed>[] = [
    { header: t('brand.allowlist.value'), cell: ({ value }) => <code>{value}</code> },
    {
      header: t('brand.allowlist.covers'),
      cell: ({ value }) => t(value.includes('.') ? 'brand.allowlist.domain' : 'brand.allowlist.word'),
    },
    { header: t('brand.allowlist.note'), cell: ({ note }) => note },
    { header: t('brand.allowlist.addedAt'), layout: 'fit', cell: ({ createdAt }) => date(createdAt) },
  ];
  if (can('brand.manage'))
    columns.push({
      header: t('common.actions'),
      layout: 'actions',
      cell: ({ id, value }) => (
        <IconButton
          icon={Trash2}
          label={`${t('common.remove')}: ${value}`}
          onClick={() => change(() => call(disallowName, { id }))}
        />
      ),
    });

  return (
    <>
      <p className="muted">{t('brand.allowlist.text')}</p>
      {can('brand.manage') && (
        <Form className="field-row" onSubmit={() => form.check(allowName.input, form.values) && change(add)}>
          <TextField label={t('brand.allowlist.value')} placeholder="mitra.example" {...form.field('value')} />
          <TextField label={t('brand.allowlist.note')} {...form.field('note')} />
          <Button type="submit" variant="primary" icon={Plus} isPending={form.isPending}>
            {t('common.add')}
          </Button>
        </Form>
      )}
      <PagedTable
        label={t('brand.tabs.allowlist')}
        {...{ columns, list }}
        empty={
          <EmptyState
            icon={ShieldCheck}
            title={t('brand.allowlist.empty')}
            text={can('brand.manage') ? t('brand.allowlist.emptyText') : undefined}
          />
        }
      />
    </>
  );
}

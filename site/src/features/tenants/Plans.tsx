import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Limit, limits } from '#shared/catalog/plans.ts';
import { deletePlan, listPlans, type Plan, savePlan } from '#shared/contract/tenants.ts';
import { amountIn } from '#site/lib/amounts.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePlanAmounts } from '#site/lib/plan-amounts.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button, IconButton } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Checkbox } from '#site/ui/Toggle.tsx';

function PlanDialog({ plan, onClose }: { plan?: Plan; onClose(): void }): ReactNode {
  const { t } = usePage();
  const typedLimits = Object.fromEntries(limits.map((name) => [name, String(plan?.limits[name] ?? '')])) as Record<
    Limit,
    string
  >;
  const form = useForm({
    name: plan?.name ?? '',
    requests: String(plan?.requests ?? ''),
    isDefault: plan?.isDefault ?? false,
    ...typedLimits,
  });
  const { name, requests, isDefault } = form.values;
  const amounts = limits.map((limit) => [limit, amountIn(form.values[limit])]).filter(([, amount]) => amount !== null);
  const input = {
    planId: plan?.id,
    name,
    isDefault,
    requests: amountIn(requests),
    limits: Object.fromEntries(amounts),
  };
  const unlimited = { placeholder: t('subscription.unlimited'), inputMode: 'numeric' } as const;
  return (
    <FormDialog
      {...{ form, onClose }}
      title={plan?.name ?? t('tenants.plans.create')}
      label={t('common.save')}
      isValid={() => form.check(savePlan.input, input)}
      onSubmit={() => call(savePlan, input)}
    >
      <TextField label={t('tenants.plans.name')} {...form.field('name')} />
      <div className="columns columns-narrow">
        <TextField label={t('subscription.quota')} {...unlimited} {...form.field('requests')} />
        {limits.map((limit) => (
          <TextField key={limit} label={t(`subscription.limits.${limit}`)} {...unlimited} {...form.field(limit)} />
        ))}
      </div>
      {form.errors.limits && <p className="field-error">{form.errors.limits}</p>}
      {!plan?.isDefault && (
        <Checkbox checked={isDefault} onChange={(isOn) => form.set({ isDefault: isOn })}>
          {t('tenants.plans.makeDefault')}
        </Checkbox>
      )}
    </FormDialog>
  );
}

export const Plans = island(() => {
  const { t } = usePage();
  const resource = useResource(listPlans, {});
  const [editing, setEditing] = useState<{ plan?: Plan }>();
  const [doomed, setDoomed] = useState<Plan>();
  const { amount } = usePlanAmounts();
  const columns: Column<Plan>[] = [
    {
      header: t('subscription.plan'),
      cell: ({ name, isDefault }) => (
        <span className="inline">
          <strong>{name}</strong>
          {isDefault && <Badge tone="info">{t('tenants.plans.default')}</Badge>}
        </span>
      ),
    },
    { header: t('subscription.quota'), layout: 'fit', cell: (plan) => amount(plan.requests) },
    ...limits.map(
      (limit): Column<Plan> => ({
        header: t(`subscription.limits.${limit}`),
        layout: 'fit',
        cell: (plan) => amount(plan.limits[limit]),
      }),
    ),
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: (plan) => (
        <div className="row row-end">
          <IconButton icon={Pencil} label={t('common.edit')} onClick={() => setEditing({ plan })} />
          <IconButton
            icon={Trash2}
            label={t('common.remove')}
            disabled={plan.isDefault}
            onClick={() => setDoomed(plan)}
          />
        </div>
      ),
    },
  ];

  function close(): void {
    setEditing(undefined);
    setDoomed(undefined);
    resource.reload();
  }

  return (
    <div className="stack">
      <div className="row row-end">
        <Button variant="primary" icon={Plus} disabled={!resource.data} onClick={() => setEditing({})}>
          {t('tenants.plans.create')}
        </Button>
      </div>
      <Loaded resource={resource}>
        {({ plans }) => <DataTable label={t('tenants.plans.title')} columns={columns} rows={plans} />}
      </Loaded>
      {editing && <PlanDialog plan={editing.plan} onClose={close} />}
      {doomed && (
        <ConfirmDialog
          title={t('common.removeTitle', { name: doomed.name })}
          label={t('common.remove')}
          onClose={close}
          onConfirm={() => call(deletePlan, { id: doomed.id })}
        >
          {t('tenants.plans.removeText')}
        </ConfirmDialog>
      )}
    </div>
  );
});

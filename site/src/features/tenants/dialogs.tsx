import type { ReactNode } from 'react';
import { paidFeatures } from '#shared/catalog/plans.ts';
import { assignPlan, createTenant, grantQuota, listPlans, type Tenant } from '#shared/contract/tenants.ts';
import { amountIn } from '#site/lib/amounts.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { LocaleField } from '#site/ui/LocaleField.tsx';
import { Checkbox } from '#site/ui/Toggle.tsx';

interface DialogProps {
  title: string;
  onClose(): void;
}

export function CreateDialog(dialog: DialogProps): ReactNode {
  const { t, locale } = usePage();
  const form = useForm({ name: '', email: '', locale });
  return (
    <FormDialog
      {...dialog}
      form={form}
      label={t('team.send')}
      isValid={() => form.check(createTenant.input, form.values)}
      onSubmit={() => call(createTenant, form.values)}
    >
      <TextField label={t('organisation.name')} {...form.field('name')} />
      <TextField label={t('tenants.ownerEmail')} type="email" {...form.field('email')} />
      <LocaleField label={t('account.language')} {...form.field('locale')} />
    </FormDialog>
  );
}

export function AssignDialog({ tenant, ...dialog }: DialogProps & { tenant: Tenant }): ReactNode {
  const { t } = usePage();
  const plans = useResource(listPlans, {}).data?.plans ?? [tenant.subscription.plan];
  const form = useForm({
    planId: String(tenant.subscription.plan.id),
    expiresOn: tenant.expiresOn ?? '',
    features: tenant.features,
    resetQuota: false,
  });
  const { planId, expiresOn, features, resetQuota } = form.values;
  const input = { id: tenant.id, planId: Number(planId), expiresOn: expiresOn || null, features, resetQuota };
  const setFeature = (feature: string, day: string | null | undefined): void =>
    form.set({
      features: Object.fromEntries(
        Object.entries({ ...features, [feature]: day }).filter(([, each]) => each !== undefined),
      ),
    });
  return (
    <FormDialog
      {...dialog}
      form={form}
      label={t('common.save')}
      isValid={() => form.check(assignPlan.input, input)}
      onSubmit={() => call(assignPlan, input)}
    >
      <SelectField
        label={t('subscription.plan')}
        options={plans.map(({ id, name }) => ({ value: String(id), label: name }))}
        {...form.field('planId')}
      />
      <TextField
        label={t('tenants.lastDay')}
        hint={t('tenants.lastDayHint')}
        type="date"
        {...form.field('expiresOn')}
      />
      <Checkbox checked={resetQuota} onChange={(isOn) => form.set({ resetQuota: isOn })} hint={t('tenants.resetHint')}>
        {t('tenants.reset')}
      </Checkbox>
      {paidFeatures.map((feature) => {
        const title = t(`subscription.features.${feature}.title`);
        return (
          <div key={feature} className="stack stack-tight">
            <Checkbox checked={feature in features} onChange={(isOn) => setFeature(feature, isOn ? null : undefined)}>
              {title}
            </Checkbox>
            {feature in features && (
              <TextField
                label={`${t('tenants.lastDay')}: ${title}`}
                type="date"
                value={features[feature] ?? ''}
                onChange={(day) => setFeature(feature, day || null)}
              />
            )}
          </div>
        );
      })}
    </FormDialog>
  );
}

export function GrantDialog({ tenant, ...dialog }: DialogProps & { tenant: Tenant }): ReactNode {
  const { t } = usePage();
  const form = useForm({ requests: '' });
  const input = { id: tenant.id, requests: amountIn(form.values.requests) as number };
  return (
    <FormDialog
      {...dialog}
      form={form}
      label={t('common.add')}
      isValid={() => form.check(grantQuota.input, input)}
      onSubmit={() => call(grantQuota, input)}
    >
      <TextField label={t('subscription.requests')} inputMode="numeric" {...form.field('requests')} />
    </FormDialog>
  );
}

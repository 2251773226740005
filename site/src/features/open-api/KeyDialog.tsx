import type { ReactNode } from 'react';
import { type KeyRate, type KeyScope, keyRates, keyScopes } from '#shared/catalog/api-keys.ts';
import { permissionMessage } from '#shared/catalog/permissions.ts';
import { createApiKey } from '#shared/contract/api-keys.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { Choices } from '#site/ui/Choices.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';

const LIFETIMES = [30, 90, 365];

export function KeyDialog({ onSecret, onClose }: { onSecret(secret: string): void; onClose(): void }): ReactNode {
  const { t, can } = usePage();
  const held = keyScopes.filter(can);
  const form = useForm({
    name: '',
    scopes: held.filter((scope) => scope === 'findings.view') as KeyScope[],
    expiresInDays: '90',
    requestsPerMinute: '60',
    currentPassword: '',
  });
  const { field, values } = form;
  const input = {
    ...values,
    expiresInDays: Number(values.expiresInDays) || null,
    requestsPerMinute: Number(values.requestsPerMinute) as KeyRate,
  };
  return (
    <FormDialog
      {...{ form, onClose }}
      variant="drawer"
      title={t('openApi.create')}
      label={t('openApi.create')}
      isValid={() => form.check(createApiKey.input, input)}
      onSubmit={async () => onSecret((await call(createApiKey, input)).secret)}
    >
      <TextField label={t('openApi.name')} hint={t('openApi.nameHint')} autoComplete="off" {...field('name')} />
      <Choices
        label={t('openApi.scopes')}
        options={held}
        labelOf={(scope) => t(permissionMessage(scope))}
        {...field('scopes')}
      />
      <p className={form.errors.scopes ? 'field-error' : 'hint'}>{form.errors.scopes ?? t('openApi.scopesHint')}</p>
      <div className="field-row">
        <SelectField
          label={t('openApi.lifetime')}
          options={[
            ...LIFETIMES.map((count) => ({ value: String(count), label: t('openApi.days', { count }) })),
            { value: 'never', label: t('openApi.neverExpires') },
          ]}
          {...field('expiresInDays')}
        />
        <SelectField
          label={t('openApi.rate')}
          options={keyRates.map((count) => ({ value: String(count), label: t('openApi.perMinute', { count }) }))}
          {...field('requestsPerMinute')}
        />
      </div>
      <TextField
        label={t('openApi.password')}
        hint={t('openApi.passwordHint')}
        type="password"
        autoComplete="current-password"
        {...field('currentPassword')}
      />
    </FormDialog>
  );
}

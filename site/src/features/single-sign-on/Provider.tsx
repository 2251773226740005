import { KeyRound, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type SecretMethod, secretMethods } from '#shared/catalog/single-sign-on.ts';
import { removeProvider, type SignOnSettings, saveProvider } from '#shared/contract/single-sign-on.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { Button } from '#site/ui/Button.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';

type ProviderProps = Pick<SignOnSettings, 'provider'> & { onChange(): void };

function ProviderDialog({ provider, onChange, onClose }: ProviderProps & { onClose(): void }): ReactNode {
  const { t } = usePage();
  const form = useForm({
    issuer: provider?.issuer ?? '',
    clientId: provider?.clientId ?? '',
    clientSecret: '',
    secretMethod: provider?.secretMethod ?? secretMethods[0],
    currentPassword: '',
  });
  const { values, field } = form;
  const isSame = values.issuer.trim() === provider?.issuer && values.clientId.trim() === provider.clientId;
  return (
    <FormDialog
      title={t('singleSignOn.provider.set')}
      label={t('common.save')}
      form={form}
      isValid={() => form.check(saveProvider.input, values)}
      onSubmit={() => call(saveProvider, values).then(onChange)}
      onClose={onClose}
    >
      <TextField label={t('singleSignOn.provider.issuer')} placeholder="https://id.example.com" {...field('issuer')} />
      <TextField label={t('singleSignOn.provider.clientId')} autoComplete="off" {...field('clientId')} />
      <TextField
        label={t('singleSignOn.provider.clientSecret')}
        hint={isSame ? t('singleSignOn.provider.secretKept') : undefined}
        type="password"
        autoComplete="new-password"
        {...field('clientSecret')}
      />
      <SelectField<SecretMethod>
        label={t('singleSignOn.provider.secretMethod')}
        options={secretMethods.map((value) => ({ value, label: t(`singleSignOn.provider.methods.${value}`) }))}
        {...field('secretMethod')}
      />
      <TextField
        label={t('singleSignOn.provider.password')}
        type="password"
        autoComplete="current-password"
        {...field('currentPassword')}
      />
      {provider && !isSame && <Notice isWarning>{t('singleSignOn.provider.replaced')}</Notice>}
    </FormDialog>
  );
}

export function Provider({ provider, onChange }: ProviderProps): ReactNode {
  const { t } = usePage();
  const [open, setOpen] = useState<'edit' | 'remove'>();
  const close = (): void => setOpen(undefined);
  return (
    <Section title={t('singleSignOn.provider.title')}>
      {provider ? (
        <div className="card stack">
          <Facts
            facts={[
              [t('singleSignOn.provider.issuer'), <code key="issuer">{provider.issuer}</code>],
              [t('singleSignOn.provider.clientId'), <code key="client">{provider.clientId}</code>],
              [t('singleSignOn.provider.clientSecret'), t('singleSignOn.provider.secretStored')],
            ]}
          />
          <div className="row">
            <Button icon={Pencil} onClick={() => setOpen('edit')}>
              {t('common.edit')}
            </Button>
            <Button icon={Trash2} onClick={() => setOpen('remove')}>
              {t('common.remove')}
            </Button>
          </div>
        </div>
      ) : (
        <EmptyState
          icon={KeyRound}
          title={t('singleSignOn.provider.none')}
          text={t('singleSignOn.provider.noneText')}
          action={
            <Button variant="primary" onClick={() => setOpen('edit')}>
              {t('singleSignOn.provider.set')}
            </Button>
          }
        />
      )}
      {open === 'edit' && <ProviderDialog provider={provider} onChange={onChange} onClose={close} />}
      {open === 'remove' && (
        <ConfirmDialog
          title={t('common.removeTitle', { name: provider?.issuer })}
          label={t('common.remove')}
          onClose={close}
          onConfirm={() => call(removeProvider, {}).then(onChange)}
        >
          {t('singleSignOn.provider.removeText')}
        </ConfirmDialog>
      )}
    </Section>
  );
}

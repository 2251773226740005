import { type ReactNode, useState } from 'react';
import type { InputOf } from '#shared/client/client.ts';
import { type LookupService, listLookups, updateLookup } from '#shared/contract/lookups.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Section } from '#site/ui/Section.tsx';
import { Switch } from '#site/ui/Toggle.tsx';

function Service({ service, onChange }: { service: LookupService; onChange(): void }): ReactNode {
  const { t } = usePage();
  const { id, title, homepage, enabled, hasConditions, url, isSetByEnvironment } = service;
  const form = useForm({ url: url ?? '' });
  const [isAsking, setAsking] = useState(false);
  const terms = t(`osint.services.${id}.terms`);
  const update = (changes: Omit<InputOf<typeof updateLookup>, 'id'>): Promise<void> =>
    call(updateLookup, { id, ...changes }).then(onChange);

  async function saveAddress(): Promise<void> {
    // What is shown hides keys, so only an edit is sent.
    if (form.values.url !== url) await update({ url: form.values.url.trim() || null });
    showSuccess(t('common.saved'));
  }

  return (
    <section className="card stack stack-tight" aria-label={title}>
      <h3>{title}</h3>
      <p>{t(`osint.services.${id}.description`)}</p>
      <p className="hint">
        {terms}{' '}
        {homepage && (
          <a href={homepage} target="_blank" rel="noreferrer">
            {new URL(homepage).hostname}
          </a>
        )}
      </p>
      <Switch
        checked={enabled}
        onChange={(isOn) => (isOn && hasConditions ? setAsking(true) : form.run(() => update({ enabled: isOn })))}
      >
        {t('sources.switchOn')}
      </Switch>
      {url !== null && (
        <Form className="field-row" onSubmit={() => form.run(saveAddress)}>
          <TextField
            label={t('sources.address')}
            hint={t(isSetByEnvironment ? 'sources.setByEnvironment' : 'sources.addressHint')}
            {...form.field('url')}
          />
          <Button type="submit">{t('common.save')}</Button>
        </Form>
      )}
      {isAsking && (
        <ConfirmDialog
          title={title}
          label={t('osint.accept')}
          isDestructive={false}
          onConfirm={() => update({ enabled: true, acceptsTerms: true })}
          onClose={() => setAsking(false)}
        >
          {terms}
        </ConfirmDialog>
      )}
    </section>
  );
}

/** For the operator. It needs nothing from the OSINT screen. */
export function LookupSwitches(): ReactNode {
  const { t } = usePage();
  const services = useResource(listLookups, {});
  return (
    <Section title={t('osint.tabs.services')} text={t('osint.servicesText')}>
      <Loaded resource={services}>
        {({ items }) =>
          items.map((service) => (
            <Service key={`${service.id} ${service.url}`} service={service} onChange={services.reload} />
          ))
        }
      </Loaded>
    </Section>
  );
}

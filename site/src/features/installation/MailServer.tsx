import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Installation, sendTestMail, setMailServer } from '#shared/contract/installation.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts } from '#site/ui/Section.tsx';

export function MailServer({
  mail: { server, from, isSetByEnvironment },
  onChange,
}: Pick<Installation, 'mail'> & { onChange(): void }): ReactNode {
  const { t, session } = usePage();
  const { values, field, set, check, run, isPending } = useForm({ url: '', from: '' });

  async function save(url: string | null): Promise<void> {
    await call(setMailServer, { ...values, url });
    set({ url: '', from: '' });
    showSuccess(t('common.saved'));
    onChange();
  }

  const test = (): Promise<void> =>
    call(sendTestMail, {}).then(() => showSuccess(t('installation.testSent', { email: session?.user.email })));
  return (
    <Form className="card stack" onSubmit={() => check(setMailServer.input, values) && run(() => save(values.url))}>
      <Facts
        facts={[
          [t('installation.server'), server ?? t('installation.noServer')],
          [t('installation.sender'), server && from],
        ]}
      />
      {isSetByEnvironment ? (
        <Notice>{t('errors.set_by_environment')}</Notice>
      ) : (
        <div className="columns">
          <TextField
            label={t('installation.url')}
            hint={t('installation.urlHint')}
            type="password"
            autoComplete="off"
            {...field('url')}
          />
          <TextField label={t('installation.sender')} placeholder={from} {...field('from')} />
        </div>
      )}
      <div className="row">
        {!isSetByEnvironment && (
          <Button type="submit" variant="primary" disabled={isPending}>
            {t('common.save')}
          </Button>
        )}
        {server && (
          <Button icon={Send} isPending={isPending} onClick={() => run(test)}>
            {t('installation.test')}
          </Button>
        )}
        {server && !isSetByEnvironment && (
          <Button disabled={isPending} onClick={() => run(() => save(null))}>
            {t('common.remove')}
          </Button>
        )}
      </div>
    </Form>
  );
}

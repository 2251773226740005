import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type Account,
  beginTwoFactor,
  confirmTwoFactor,
  disableTwoFactor,
  renewRecoveryCodes,
} from '#shared/contract/account.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { saveFile } from '#site/lib/save-file.ts';
import { useForm } from '#site/lib/use-form.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Notice } from '#site/ui/Notice.tsx';

type Task = 'begin' | 'renew' | 'disable';
type Shown = { key: string; qrCode: string } | { recoveryCodes: string[] };

function PasswordPrompt({
  title,
  onSubmit,
  onClose,
}: {
  title: string;
  onSubmit(input: { currentPassword: string }): Promise<void>;
  onClose(): void;
}): ReactNode {
  const { t } = usePage();
  const form = useForm({ currentPassword: '' });
  return (
    <FormDialog
      {...{ title, form, onClose }}
      label={t('common.continue')}
      isValid={() => form.check(beginTwoFactor.input, form.values)}
      onSubmit={() => onSubmit(form.values)}
    >
      <TextField
        label={t('account.currentPassword')}
        type="password"
        autoComplete="current-password"
        {...form.field('currentPassword')}
      />
    </FormDialog>
  );
}

function Enrolment({
  manualKey,
  qrCode,
  onConfirmed,
}: {
  manualKey: string;
  qrCode: string;
  onConfirmed(shown: Shown): void;
}): ReactNode {
  const { t } = usePage();
  const { values, field, check, run, isPending } = useForm({ code: '' });
  return (
    <>
      <p>{t('account.twoFactor.scan')}</p>
      <img src={qrCode} alt={t('account.twoFactor.qrCode')} width={220} height={220} />
      <p className="muted">{t('account.twoFactor.manual')}</p>
      <Indicator value={manualKey} />
      <Form
        className="field-row"
        onSubmit={() =>
          check(confirmTwoFactor.input, values) && run(() => call(confirmTwoFactor, values).then(onConfirmed))
        }
      >
        <TextField label={t('auth.code')} autoComplete="one-time-code" {...field('code')} />
        <Button type="submit" variant="primary" isPending={isPending}>
          {t('account.twoFactor.confirm')}
        </Button>
      </Form>
    </>
  );
}

function RecoveryCodes({ codes }: { codes: string[] }): ReactNode {
  const { t } = usePage();
  const content = `${codes.join('\n')}\n`;
  return (
    <>
      <Notice isWarning>{t('account.twoFactor.keepCodes')}</Notice>
      <pre className="quoted">{content}</pre>
      <div className="row">
        <Button
          icon={Download}
          onClick={() => saveFile({ name: 'ronda-recovery-codes.txt', contentType: 'text/plain', content })}
        >
          {t('common.download')}
        </Button>
        {/* A reload, because a required second factor also opens the rest of the dashboard. */}
        <Button variant="primary" onClick={() => location.reload()}>
          {t('account.twoFactor.codesKept')}
        </Button>
      </div>
    </>
  );
}

export function TwoFactor({
  state: { isEnabled, isRequired, recoveryCodesLeft },
  onChange,
}: {
  state: Account['twoFactor'];
  onChange(): void;
}): ReactNode {
  const { t } = usePage();
  const [task, setTask] = useState<Task>();
  const [shown, setShown] = useState<Shown>();
  if (shown && 'recoveryCodes' in shown) return <RecoveryCodes codes={shown.recoveryCodes} />;
  if (shown) return <Enrolment manualKey={shown.key} qrCode={shown.qrCode} onConfirmed={setShown} />;

  const tasks: Record<Task, (input: { currentPassword: string }) => Promise<void>> = {
    begin: (input) => call(beginTwoFactor, input).then(setShown),
    renew: (input) => call(renewRecoveryCodes, input).then(setShown),
    disable: (input) => call(disableTwoFactor, input).then(onChange),
  };
  const whenEnabled: Task[] = isRequired ? ['renew'] : ['renew', 'disable'];
  return (
    <>
      {isRequired && !isEnabled && <Notice isWarning>{t('errors.two_factor_setup_required')}</Notice>}
      <p className="inline">
        <Badge tone={isEnabled ? 'good' : 'neutral'}>{t(isEnabled ? 'common.on' : 'common.off')}</Badge>
        {isEnabled ? t('account.twoFactor.codesLeft', { count: recoveryCodesLeft }) : t('account.twoFactor.text')}
      </p>
      <div className="row">
        {(isEnabled ? whenEnabled : (['begin'] as const)).map((each) => (
          <Button key={each} onClick={() => setTask(each)}>
            {t(`account.twoFactor.${each}`)}
          </Button>
        ))}
      </div>
      {task && (
        <PasswordPrompt
          title={t(`account.twoFactor.${task}`)}
          onSubmit={tasks[task]}
          onClose={() => setTask(undefined)}
        />
      )}
    </>
  );
}

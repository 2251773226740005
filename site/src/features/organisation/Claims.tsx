import { Globe, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  addClaim,
  type Claim,
  type ClaimKind,
  claimKinds,
  removeClaim,
  verifyClaim,
} from '#shared/contract/organisation.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button, IconButton } from '#site/ui/Button.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';
import { ClaimStatus } from './ClaimStatus.tsx';

const examples: Record<ClaimKind, string> = {
  domain: 'example.com',
  range: '192.0.2.0/24',
  package: 'com.example.app',
};

interface Changing {
  onChange(): void;
}

function AddClaim({ onChange }: Changing): ReactNode {
  const { t } = usePage();
  const { check, run, errors, isPending } = useAction();
  const [kind, setKind] = useState<ClaimKind>('domain');
  const [value, setValue] = useState('');

  async function add(): Promise<void> {
    await call(addClaim, { kind, value });
    setValue('');
    onChange();
  }

  return (
    <Form className="card field-row" onSubmit={() => check(addClaim.input, { kind, value }) && run(add)}>
      <SelectField<ClaimKind>
        label={t('organisation.kind')}
        value={kind}
        onChange={setKind}
        options={claimKinds.map((each) => ({ value: each, label: t(`organisation.kinds.${each}`) }))}
      />
      <TextField
        label={t(`organisation.kinds.${kind}`)}
        placeholder={examples[kind]}
        value={value}
        onChange={setValue}
        error={errors.value}
      />
      <Button type="submit" icon={Plus} isPending={isPending}>
        {t('common.add')}
      </Button>
    </Form>
  );
}

function Proof({ claim: { id, value, txtRecord }, onChange }: Changing & { claim: Claim }): ReactNode {
  const { t, can } = usePage();
  const { run, isPending } = useAction();
  if (!txtRecord) return <p className="muted">{t('errors.needs_operator')}</p>;

  async function verify(): Promise<void> {
    await call(verifyClaim, { id });
    showSuccess(t('organisation.verified', { value }));
    onChange();
  }

  return (
    <>
      <p className="muted">{t('organisation.proof')}</p>
      <Facts
        facts={[
          [t('organisation.recordName'), <Indicator key="name" value={value} />],
          [t('organisation.recordValue'), <Indicator key="value" value={txtRecord} />],
        ]}
      />
      {can('organisation.manage') && (
        <div>
          <Button isPending={isPending} onClick={() => run(verify)}>
            {t('organisation.verify')}
          </Button>
        </div>
      )}
    </>
  );
}

function ClaimCard({ claim, onChange }: Changing & { claim: Claim }): ReactNode {
  const { t, can, date } = usePage();
  const [isRemoving, setRemoving] = useState(false);
  const { id, value, status, missingSince } = claim;
  return (
    <article className="card stack stack-tight" aria-label={value}>
      <div className="row row-between row-fixed">
        <span className="inline">
          <h3>{value}</h3>
          <ClaimStatus claim={claim} />
        </span>
        {can('organisation.manage') && (
          <IconButton icon={Trash2} label={t('common.remove')} onClick={() => setRemoving(true)} />
        )}
      </div>
      {missingSince && <Notice isWarning>{t(`organisation.missing.${status}`, { date: date(missingSince) })}</Notice>}
      {(status !== 'verified' || missingSince) && <Proof claim={claim} onChange={onChange} />}
      {isRemoving && (
        <ConfirmDialog
          title={t('common.removeTitle', { name: value })}
          label={t('common.remove')}
          onClose={() => setRemoving(false)}
          onConfirm={() => call(removeClaim, { id }).then(onChange)}
        >
          {t('organisation.removeText')}
        </ConfirmDialog>
      )}
    </article>
  );
}

export function Claims({ claims, onChange }: Changing & { claims: Claim[] }): ReactNode {
  const { t, can } = usePage();
  return (
    <Section title={t('organisation.scope')} text={t('organisation.scopeText')}>
      {claims.length === 0 && <EmptyState icon={Globe} title={t('overview.noDomain')} />}
      {claims.map((claim) => (
        <ClaimCard key={claim.id} claim={claim} onChange={onChange} />
      ))}
      {can('organisation.manage') && <AddClaim onChange={onChange} />}
    </Section>
  );
}

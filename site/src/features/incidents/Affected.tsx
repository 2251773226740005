import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { dataClassName } from '#shared/catalog/finding-words.ts';
import { updateIncident } from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { linesOf } from '#site/lib/lines.ts';
import { useForm } from '#site/lib/use-form.ts';
import { Button } from '#site/ui/Button.tsx';
import { Choices } from '#site/ui/Choices.tsx';
import { DataClasses } from '#site/ui/DataClasses.tsx';
import { TextArea, TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';
import { Checkbox } from '#site/ui/Toggle.tsx';
import { changesFrom } from './changes.ts';
import type { IncidentProps } from './parts.tsx';

const COMMON_DATA = [
  'Names',
  'Email addresses',
  'Phone numbers',
  'Physical addresses',
  'Dates of birth',
  'Government issued IDs',
  'Tax IDs',
  'Usernames',
  'Passwords',
  'Bank account numbers',
  'Credit cards',
  'Personal health data',
];

/** `12.500` and `12,500` are both thousands, since people come whole. What is no count gives one that the check refuses. */
function countIn(text: string): number | null {
  if (text === '') return null;
  return /^(\d+|\d{1,3}([., ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, '')) : -1;
}

function AffectedDialog({ incident, onChange, onClose }: IncidentProps & { onClose(): void }): ReactNode {
  const { t } = usePage();
  const [{ id, occurredOn, peopleCount, dataClasses, fromFindings }] = useState(incident);
  const options = [...new Set([...COMMON_DATA, ...fromFindings.dataClasses, ...(dataClasses ?? [])])];
  const form = useForm({
    occurredOn: occurredOn ?? '',
    peopleCount: String(peopleCount ?? ''),
    isFollowing: dataClasses === null && fromFindings.dataClasses.length > 0,
    ticked: dataClasses ?? fromFindings.dataClasses,
    dataClasses: '',
  });
  const { values } = form;
  const stated = [...values.ticked, ...linesOf(values.dataClasses)];
  const input = {
    id,
    ...changesFrom(
      { occurredOn, peopleCount, dataClasses },
      {
        occurredOn: values.occurredOn || null,
        peopleCount: countIn(values.peopleCount.trim()),
        dataClasses: values.isFollowing || stated.length === 0 ? null : stated,
      },
    ),
  };
  return (
    <FormDialog
      variant="drawer"
      title={t('incidents.affected.title')}
      label={t('common.save')}
      form={form}
      isValid={() => form.check(updateIncident.input, input)}
      onSubmit={() => call(updateIncident, input).then(onChange)}
      onClose={onClose}
    >
      <TextField
        label={t('incidents.needs.occurredOn')}
        hint={t('incidents.affected.occurredOnHint')}
        type="date"
        {...form.field('occurredOn')}
      />
      <TextField
        label={t('incidents.needs.peopleCount')}
        hint={t('incidents.affected.peopleHint')}
        placeholder={fromFindings.people > 0 ? String(fromFindings.people) : undefined}
        inputMode="numeric"
        {...form.field('peopleCount')}
      />
      {fromFindings.dataClasses.length > 0 && (
        <Checkbox checked={values.isFollowing} onChange={(isFollowing) => form.set({ isFollowing })}>
          {t('incidents.affected.follow')}
        </Checkbox>
      )}
      {values.isFollowing ? (
        <DataClasses names={fromFindings.dataClasses} />
      ) : (
        <>
          <div className="incident-choices">
            <Choices
              label={t('incidents.needs.dataClasses')}
              options={options}
              labelOf={(name) => dataClassName(name, t)}
              {...form.field('ticked')}
            />
          </div>
          <TextArea
            label={t('incidents.affected.otherData')}
            hint={t('incidents.affected.otherDataHint')}
            {...form.field('dataClasses')}
          />
        </>
      )}
    </FormDialog>
  );
}

export function Affected({ incident, onChange }: IncidentProps): ReactNode {
  const { t, can, date, number } = usePage();
  const [isEditing, setEditing] = useState(false);
  const { occurredOn, peopleCount, dataClasses, fromFindings } = incident;
  const { people, staff, customers } = fromFindings;
  const kinds = dataClasses ?? fromFindings.dataClasses;
  const blank = <span className="muted">{t('incidents.notFilled')}</span>;
  const found = people > 0 && t('incidents.affected.atLeast', { count: people });
  return (
    <div className="card">
      <Section
        title={t('incidents.affected.title')}
        action={
          can('incidents.manage') && (
            <Button variant="quiet" icon={Pencil} onClick={() => setEditing(true)}>
              {t('incidents.affected.edit')}
            </Button>
          )
        }
      >
        <Facts
          facts={[
            [t('incidents.needs.occurredOn'), occurredOn ? date(occurredOn) : blank],
            [t('incidents.needs.peopleCount'), peopleCount === null ? found || blank : number(peopleCount)],
            [
              t('incidents.affected.inFindings'),
              staff + customers > 0 && t('incidents.affected.split', { staff, customers }),
            ],
            [t('incidents.needs.dataClasses'), kinds.length > 0 ? <DataClasses key="data" names={kinds} /> : blank],
          ]}
        />
      </Section>
      {isEditing && <AffectedDialog {...{ incident, onChange }} onClose={() => setEditing(false)} />}
    </div>
  );
}

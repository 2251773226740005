import type { ReactNode } from 'react';
import { searchModules, searchTypeKey } from '#shared/catalog/modules.ts';
import { type PatrolKind, segmentOf } from '#shared/catalog/patrols.ts';
import type { Problems as FieldProblems } from '#shared/contract/check-input.ts';
import { type Detection, listDetections, listTargets } from '#shared/contract/patrol-rules.ts';
import { addPatrol, type Patrol, type SavedSearch, type Schedule, updatePatrol } from '#shared/contract/patrols.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { type FormState, useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Authorisation } from '#site/ui/Authorisation.tsx';
import { Choices } from '#site/ui/Choices.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { ImportantField } from './DescribedFields.tsx';
import type { Unavailable } from './DetectionDialog.tsx';
import { Preview } from './Preview.tsx';
import { Problems } from './Results.tsx';
import { ScheduleFields } from './schedule.tsx';

interface Draft extends SavedSearch {
  name: string;
  targetIds: string[];
  detectionId: string;
  schedule: Schedule;
  isImportant: boolean;
  consent: boolean;
}

function Missing({ part }: { part: 'targets' | 'detections' }): ReactNode {
  const { t, href } = usePage();
  const add = (
    <a
      className="button button-outline"
      href={href(`/dashboard/cyber-patrol/${part === 'targets' ? 'target-keyword' : 'threat-detector'}`)}
    >
      {t(`patrol.${part}.add`)}
    </a>
  );
  return <Notice action={add}>{t(`patrol.${part}.needed`)}</Notice>;
}

function RuleFields({ form, detections }: { form: FormState<Draft>; detections: Detection[] }): ReactNode {
  const { t } = usePage();
  const targets = useResource(listTargets, {});
  return (
    <Loaded resource={targets}>
      {({ items }) => (
        <>
          {items.length === 0 ? (
            <Missing part="targets" />
          ) : (
            <Choices
              label={t('patrol.targets.tab')}
              options={items.map(({ id }) => String(id))}
              labelOf={(option) => items.find(({ id }) => String(id) === option)?.name ?? ''}
              value={form.values.targetIds}
              onChange={(targetIds) => form.set({ targetIds })}
            />
          )}
          {form.errors.targetIds && (
            <p className="field-error" role="alert">
              {form.errors.targetIds}
            </p>
          )}
          {detections.length === 0 ? (
            <Missing part="detections" />
          ) : (
            <SelectField
              label={t('patrol.detection')}
              options={[
                { value: '', label: '—' },
                ...detections.map(({ id, name, type }) => ({
                  value: String(id),
                  label: name,
                  group: t(`patrol.detectionTypes.${type}`),
                })),
              ]}
              {...form.field('detectionId')}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

function SearchFields({ form: { values, field }, kind }: { form: FormState<Draft>; kind: PatrolKind }): ReactNode {
  const { t } = usePage();
  const types: string[] = searchModules.find(({ slug }) => slug === kind)?.types ?? [];
  return (
    <>
      <div className="field-row">
        <SelectField
          label={t('patrol.searchType')}
          options={types.map((value) => ({ value, label: t(`${searchTypeKey(value)}.title`) }))}
          {...field('type')}
        />
        <TextField
          label={t('patrol.query')}
          hint={t('patrol.queryHint')}
          placeholder={t(`${searchTypeKey(values.type)}.placeholder`)}
          {...field('query')}
        />
      </div>
      <ImportantField {...field('isImportant')} />
    </>
  );
}

/** Creates a patrol or a scheduler of this kind, or changes `patrol`. */
export function PatrolDialog({
  kind,
  patrol,
  onClose,
}: {
  kind: PatrolKind;
  patrol?: Patrol;
  onClose(): void;
}): ReactNode {
  const { t, href } = usePage();
  const detections = useResource(listDetections, {});
  const form = useForm<Draft>({
    name: patrol?.name ?? '',
    targetIds: patrol?.targets.map(({ id }) => String(id)) ?? [],
    detectionId: String(patrol?.detection?.id ?? ''),
    schedule: patrol?.schedule ?? { every: 'continuous', at: '07:00', weekday: 1 },
    isImportant: patrol?.isImportant ?? false,
    consent: false,
    ...(patrol?.search ?? { type: 'all', query: '' }),
  });
  const { name, type, query, targetIds, isImportant, consent } = form.values;
  const detection = detections.data?.items.find(({ id }) => String(id) === form.values.detectionId);
  const isOutward = detection !== undefined && detection.type !== 'intelligence';
  const unavailable: Unavailable = detections.data?.unavailable ?? {};
  const obstacle = detection && unavailable[detection.type];
  const chosen = form.values.schedule;
  const schedule: Schedule = isOutward && chosen.every === 'continuous' ? { ...chosen, every: 'daily' } : chosen;
  const subject = {
    scheduler: segmentOf(kind),
    ...(kind === 'patrol'
      ? { targetIds: targetIds.map(Number), detectionId: detection?.id }
      : { search: { type, query } }),
  };
  const input = { ...subject, name, schedule, isImportant };
  const unchosen: FieldProblems = {
    ...(kind === 'patrol' && targetIds.length === 0 && { targetIds: [{ key: 'validation.atLeastOne' }] }),
    ...(kind === 'patrol' && !detection && { detectionId: [{ key: 'validation.required' }] }),
  };

  async function save(): Promise<void> {
    if (patrol) await call(updatePatrol, { ...input, id: patrol.id });
    else location.assign(href(`/dashboard/cyber-patrol/${(await call(addPatrol, { ...input, consent: true })).id}`));
  }

  return (
    <FormDialog
      {...{ form, onClose }}
      variant="drawer"
      title={patrol?.name ?? t(`patrol.kinds.${kind}.add`)}
      label={t(patrol ? 'common.save' : 'patrol.create')}
      isValid={() => form.check(addPatrol.input, { ...input, consent: consent || Boolean(patrol) }, unchosen)}
      onSubmit={save}
    >
      <TextField label={t('patrol.name')} {...form.field('name')} />
      {kind === 'patrol' ? (
        <Loaded resource={detections}>{({ items }) => <RuleFields form={form} detections={items} />}</Loaded>
      ) : (
        <SearchFields {...{ form, kind }} />
      )}
      {obstacle && <Problems problems={[{ code: obstacle }]} />}
      <ScheduleFields {...form.field('schedule')} value={schedule} isOutward={isOutward} />
      {Object.keys(unchosen).length === 0 && <Preview input={subject} />}
      {!patrol && <Authorisation mayRemember {...form.field('consent')} />}
    </FormDialog>
  );
}

import { type ReactNode, useEffect } from 'react';
import { checklistOf, headlineOf } from '#shared/catalog/finding-words.ts';
import { findingStatuses } from '#shared/catalog/findings.ts';
import type { InputOf } from '#shared/client/client.ts';
import { type Finding, getFinding, listFindingEvents, updateFinding } from '#shared/contract/findings.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { useEvidenceWords } from '#site/lib/use-evidence-words.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Dialog } from '#site/ui/Dialog.tsx';
import { SelectField } from '#site/ui/Field.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts, Part } from '#site/ui/Section.tsx';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { Checkbox } from '#site/ui/Toggle.tsx';
import { DueField } from './DueField.tsx';
import { Evidence } from './Evidence.tsx';
import { History } from './History.tsx';
import { LinkedIncidents } from './LinkedIncidents.tsx';
import { Onward } from './Onward.tsx';

export type Assignee = NonNullable<Finding['assignee']>;

interface PartProps {
  finding: Finding;
  onChange(change: Omit<InputOf<typeof updateFinding>, 'id'>): void;
}

function Handling({
  finding: { id, status, assignee, dueOn },
  assignees,
  onChange,
}: PartProps & { assignees: Assignee[] }): ReactNode {
  const { t, can, date } = usePage();
  if (!can('findings.update')) {
    return (
      <Facts
        facts={[
          [t('findings.fields.status'), t(`findings.status.${status}`)],
          [t('findings.fields.assignee'), assignee?.name],
          [t('findings.fields.dueOn'), dueOn && date(dueOn)],
        ]}
      />
    );
  }
  // Someone who has lost the permission is still shown as having it.
  const people = [...assignees, ...(assignee && !assignees.some((each) => each.id === assignee.id) ? [assignee] : [])];
  return (
    <div className="field-row">
      <SelectField
        label={t('findings.fields.status')}
        value={status}
        options={findingStatuses.map((value) => ({ value, label: t(`findings.status.${value}`) }))}
        onChange={(chosen) => onChange({ status: chosen })}
      />
      <SelectField
        label={t('findings.fields.assignee')}
        value={String(assignee?.id ?? '')}
        options={[
          { value: '', label: t('findings.nobody') },
          ...people.map((each) => ({ value: String(each.id), label: each.name })),
        ]}
        onChange={(chosen) => onChange({ assigneeId: chosen ? Number(chosen) : null })}
      />
      <DueField key={id} value={dueOn} onChange={(day) => onChange({ dueOn: day })} />
    </div>
  );
}

function Checklist({ finding, onChange }: PartProps): ReactNode {
  const { t, can } = usePage();
  return (
    <Part title={t('findings.nextSteps')}>
      <fieldset className="stack stack-tight" disabled={!can('findings.update')} aria-label={t('findings.nextSteps')}>
        {checklistOf(finding).map((name) => (
          <Checkbox
            key={name}
            checked={finding.doneSteps.includes(name)}
            onChange={(isDone) => onChange({ step: { name, isDone } })}
          >
            {t(`findings.advice.${name}`)}
          </Checkbox>
        ))}
      </fieldset>
      <Onward finding={finding} />
    </Part>
  );
}

function Details({
  finding,
  assignees,
  onChange,
  onConfirm,
}: PartProps & Pick<FindingDetailProps, 'assignees' | 'onConfirm'>): ReactNode {
  const { t, time } = usePage();
  const words = useEvidenceWords();
  const { kind, severity, sources, isHistorical, isSample } = finding;
  return (
    <>
      <div className="row">
        <SeverityBadge severity={severity} />
        <Badge>{t(`findings.kind.${kind}`)}</Badge>
        {isHistorical && <Badge>{t('findings.historical')}</Badge>}
        {isSample && <Badge tone="info">{t('common.sample')}</Badge>}
      </div>
      <Handling {...{ finding, assignees, onChange }} />
      <LinkedIncidents finding={finding} onConfirm={() => onConfirm([finding])} />
      {finding.evidence.group && <Notice>{t('findings.claimNotice')}</Notice>}
      <Part title={t('findings.fields.reasons')}>
        <ul>
          {words.reasons(finding).map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
      </Part>
      <Part title={t('findings.evidence')}>
        <Evidence finding={finding} />
      </Part>
      <Checklist {...{ finding, onChange }} />
      <Part title={t('findings.fields.sources')}>
        {sources.map((source) => (
          <div key={source.name + source.seenAt} className="row row-between">
            <SourceName source={source} />
            <span className="muted">{time(source.seenAt)}</span>
          </div>
        ))}
      </Part>
    </>
  );
}

interface FindingDetailProps {
  id: number;
  /** Another value makes it load again, after a change that was made from outside. */
  revision: number;
  assignees: Assignee[];
  onChange(): void;
  /** As an incident. */
  onConfirm(findings: Finding[]): void;
  onClose(): void;
}

export function FindingDetail({
  id,
  revision,
  assignees,
  onChange,
  onConfirm,
  onClose,
}: FindingDetailProps): ReactNode {
  const { t } = usePage();
  const { run } = useAction();
  const finding = useResource(getFinding, { id });
  const events = usePagedResource(listFindingEvents, { id });
  const [reloadFinding, reloadEvents] = [finding.reload, events.reload];
  useEffect(() => {
    if (revision === 0) return;
    reloadFinding();
    reloadEvents();
  }, [revision, reloadFinding, reloadEvents]);

  async function change(fields: Parameters<PartProps['onChange']>[0]): Promise<void> {
    await call(updateFinding, { id, ...fields });
    onChange();
    if (!fields.step) showSuccess(t('common.saved'));
  }

  return (
    <Dialog variant="drawer" title={finding.data ? headlineOf(finding.data, t) : t('findings.title')} onClose={onClose}>
      <Loaded resource={finding}>
        {(data) => (
          <>
            <Details finding={data} {...{ assignees, onConfirm }} onChange={(fields) => run(() => change(fields))} />
            <History key={id} id={id} events={events} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

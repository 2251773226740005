import { CalendarRange, FileCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EARLIEST_REPORTED_DAY } from '#shared/catalog/reports.ts';
import { day } from '#shared/contract/fields.ts';
import { issueReport, type Period } from '#shared/contract/reports.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { DateRange } from '#site/ui/DateRange.tsx';
import { SelectField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { LocaleField } from '#site/ui/LocaleField.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Figures } from './Figures.tsx';
import { presetNames, presetsIn } from './presets.ts';

interface NewReportProps {
  chosen: Partial<Period>;
  onChoose(period: Period): void;
  onIssued(): void;
}

export function NewReport({ chosen, onChoose, onIssued }: NewReportProps): ReactNode {
  const { t, can, session, locale: own } = usePage();
  const [locale, setLocale] = useState(own);
  const { run, isPending } = useAction();
  const presets = presetsIn(session?.organisation.timeZone);
  const { from = '', to = '' } = chosen.from || chosen.to ? chosen : presets.thisMonth;
  const period = { from, to };
  const preset = presetNames.find((name) => presets[name].from === from && presets[name].to === to);
  const isUsable =
    [from, to].every((end) => day.safeParse(end).success) &&
    from >= EARLIEST_REPORTED_DAY &&
    from <= to &&
    to <= presets.thisMonth.to;

  const issue = (): Promise<void> =>
    run(async () => {
      await call(issueReport, { ...period, locale });
      showSuccess(t('reports.issued'));
      onIssued();
    });

  return (
    <>
      {/* Enter in a date must not issue what cannot be taken back, so the button does not submit. */}
      <Form className="field-row report-period" onSubmit={() => {}}>
        <SelectField
          label={t('reports.period')}
          value={preset ?? 'other'}
          options={[...presetNames, ...(preset ? [] : ['other' as const])].map((value) => ({
            value,
            label: t(`reports.presets.${value}`),
          }))}
          onChange={(name) => name !== 'other' && onChoose(presets[name])}
        />
        <DateRange range={period} onChange={(changes) => onChoose({ ...period, ...changes })} />
        {can('export') && (
          <>
            <LocaleField label={t('reports.language')} value={locale} onChange={setLocale} />
            <Button variant="primary" icon={FileCheck} disabled={!isUsable} isPending={isPending} onClick={issue}>
              {t('reports.issue')}
            </Button>
          </>
        )}
      </Form>
      {isUsable ? <Figures period={period} /> : <EmptyState icon={CalendarRange} title={t('reports.choosePeriod')} />}
    </>
  );
}

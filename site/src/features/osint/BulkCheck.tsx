import { ListChecks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { type CheckedIndicator, checkText, exportCheck, MAX_CHECKED } from '#shared/contract/osint.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { SubmitButton } from '#site/ui/Button.tsx';
import { FailingSources } from '#site/ui/Covered.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { ExportMenu } from '#site/ui/ExportMenu.tsx';
import { TextArea } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Checkbox } from '#site/ui/Toggle.tsx';
import { Result } from './held-parts.tsx';
import { Sources } from './PartCard.tsx';
import { Value } from './Value.tsx';

export type Checked = OutputOf<typeof checkText> & { text: string };

const isKnown = ({ result }: CheckedIndicator): boolean =>
  !['not_listed', 'no_source', 'source_failing'].includes(result);

function Results({ checked: { text, items, failingSources } }: { checked: Checked }): ReactNode {
  const { t, can } = usePage();
  const [isNarrowed, setNarrowed] = useState(false);
  if (items.length === 0)
    return <EmptyState icon={ListChecks} title={t('osint.bulk.none')} text={t('osint.bulk.noneText')} />;
  const known = items.filter(isKnown);
  return (
    <>
      <FailingSources names={failingSources} />
      <div className="row row-between">
        <strong role="status">{t('osint.bulk.summary', { known: known.length, count: items.length })}</strong>
        <Checkbox checked={isNarrowed} onChange={setNarrowed}>
          {t('osint.bulk.knownOnly')}
        </Checkbox>
        {can('export') && <ExportMenu fileAs={(format) => call(exportCheck, { text, format })} />}
      </div>
      <DataTable
        label={t('osint.tabs.bulk')}
        rows={(isNarrowed ? known : items).map((item) => ({ ...item, id: item.value }))}
        columns={[
          { header: t('osint.fields.indicator'), cell: ({ value }) => <Value value={value} opens={value} /> },
          { header: t('osint.fields.type'), cell: ({ type }) => t(`search.types.${type}.title`), layout: 'fit' },
          { header: t('osint.fields.result'), cell: ({ result }) => <Result result={result} />, layout: 'fit' },
          { header: t('osint.fields.names'), cell: ({ names }) => defang(names.join(', ')) },
          { header: t('osint.fields.sources'), cell: ({ sources }) => <Sources sources={sources} /> },
        ]}
      />
    </>
  );
}

export function BulkCheck({
  checked,
  onChecked,
}: {
  checked?: Checked;
  onChecked(checked?: Checked): void;
}): ReactNode {
  const { t } = usePage();
  const form = useForm({ text: checked?.text ?? '' });
  async function check(): Promise<void> {
    onChecked(undefined);
    onChecked({ ...form.values, ...(await call(checkText, form.values)) });
  }
  return (
    <>
      <Form
        className="card stack osint-paste"
        onSubmit={() => form.check(checkText.input, form.values) && form.run(check)}
      >
        <TextArea
          label={t('osint.bulk.text')}
          hint={t('osint.bulk.hint', { maximum: MAX_CHECKED })}
          {...form.field('text')}
        />
        <SubmitButton isPending={form.isPending}>{t('osint.bulk.submit')}</SubmitButton>
      </Form>
      {checked && <Results checked={checked} />}
    </>
  );
}

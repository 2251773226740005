import { Plus, Search, VenetianMask } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { lookalikeViews, whyNoLookalikes } from '#shared/catalog/brand.ts';
import { exportLookalikes, type Lookalike, listLookalikes, type Protection } from '#shared/contract/brand.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { oneOf, type useUrlState } from '#site/lib/use-url-state.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { FailingSources } from '#site/ui/Covered.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { ExportMenu } from '#site/ui/ExportMenu.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { SwitchedOff } from '#site/ui/SwitchedOff.tsx';
import { RiskBadge, Signs, TakedownBadge } from './badges.tsx';
import { LookalikeDrawer } from './LookalikeDrawer.tsx';
import { TrackDialog } from './TrackDialog.tsx';

const REFRESH_EVERY = 10_000;

interface LookalikesProps {
  protection: Protection | undefined;
  url: ReturnType<typeof useUrlState>[0];
  setUrl: ReturnType<typeof useUrlState>[1];
  onChange(): void;
}

/** The query goes into the address bar, and a pasted link may hold its reader's secrets. */
const withoutPath = (typed: string): string => typed.trim().replace(/^h..ps?:\/\/|[/?#].*$/gi, '');

export function Lookalikes({ protection, url, setUrl, onChange }: LookalikesProps): ReactNode {
  const { t, can, date, number } = usePage();
  const filter = { view: oneOf(lookalikeViews, url.view ?? 'likely'), query: url.query };
  const list = usePagedResource(listLookalikes, filter, REFRESH_EVERY);
  const [typed, setTyped] = useState(url.query ?? '');
  const [isAdding, setAdding] = useState(false);
  const open = (id: number): void => setUrl({ id: String(id) });
  const empty = !protection || filter.view !== 'likely' || filter.query ? 'filtered' : whyNoLookalikes(protection);
  // A finding knows its lookalike by name alone.
  const named = url.open ? list.data?.items.find(({ subject }) => subject === url.query) : undefined;
  const openId = Number(url.id) > 0 ? Number(url.id) : named?.id;
  function reload(): void {
    list.reload();
    onChange();
  }

  const columns: Column<Lookalike>[] = [
    { header: t('brand.fields.score'), layout: 'fit', cell: (row) => <RiskBadge lookalike={row} /> },
    {
      header: t('brand.fields.subject'),
      cell: ({ id, subject, unicode, brand, resemblance, isSample }) => (
        <>
          <span className="inline">
            <button type="button" className="link-button" onClick={() => open(id)}>
              <code>{defang(subject)}</code>
            </button>
            {unicode && <bdi className="muted">{defang(unicode)}</bdi>}
            {isSample && <Badge tone="info">{t('common.sample')}</Badge>}
          </span>
          <p className="hint">
            {brand} · {t(`brand.resemblances.${resemblance}`)}
          </p>
        </>
      ),
    },
    { header: t('brand.fields.signs'), cell: (row) => <Signs lookalike={row} /> },
    {
      header: t('brand.fields.takedownStatus'),
      layout: 'fit',
      cell: (row) => <TakedownBadge status={row.takedownStatus} />,
    },
    { header: t('brand.fields.createdAt'), layout: 'fit', cell: (row) => date(row.createdAt) },
  ];
  const views = lookalikeViews.map((value) => ({
    value,
    label: t(`brand.views.${value}`) + (protection ? ` (${number(protection.counts[value])})` : ''),
  }));

  return (
    <>
      {protection && !protection.switches.dns && <SwitchedOff at="lookups">{t('brand.off.dns')}</SwitchedOff>}
      <FailingSources names={protection?.feeds.failingSources ?? []} />
      <Form className="field-row" onSubmit={() => setUrl({ query: withoutPath(typed) })}>
        <SelectField<string>
          label={t('brand.fields.view')}
          value={filter.view ?? 'all'}
          options={[...views, { value: 'all', label: t('brand.views.all') }]}
          onChange={(view) => setUrl({ view })}
        />
        <TextField
          label={t('brand.fields.query')}
          type="search"
          value={typed}
          onChange={(text) => {
            setTyped(text);
            if (!text) setUrl({ query: undefined });
          }}
        />
        <Button type="submit" icon={Search}>
          {t('search.submit')}
        </Button>
        {can('export') && <ExportMenu fileAs={(format) => call(exportLookalikes, { ...filter, format })} />}
        {can('brand.manage') && (
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            {t('brand.track.title')}
          </Button>
        )}
      </Form>
      <PagedTable
        label={t('brand.tabs.lookalikes')}
        {...{ columns, list }}
        empty={
          <EmptyState
            icon={VenetianMask}
            title={t(`brand.empty.${empty}.title`)}
            text={t(`brand.empty.${empty}.text`)}
          />
        }
      />
      {isAdding && (
        <TrackDialog
          names={protection?.names ?? []}
          onClose={() => setAdding(false)}
          onTracked={(id) => {
            reload();
            open(id);
          }}
        />
      )}
      {openId && (
        <LookalikeDrawer id={openId} onChange={reload} onClose={() => setUrl({ id: undefined, open: undefined })} />
      )}
    </>
  );
}

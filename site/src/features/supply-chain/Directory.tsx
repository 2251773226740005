import { Building2, Plus, Search, SearchX } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { type Company, findCompanies, getDirectory } from '#shared/contract/companies.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { FailingSources } from '#site/ui/Covered.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { AddCompany, type CompanyActions, CompanyDrawer } from './CompanyDrawer.tsx';
import type { UrlProps } from './parts.tsx';
import { SupplierDialog } from './SupplierDialog.tsx';
import { useSettled } from './use-settled.ts';

type Draft = ComponentProps<typeof SupplierDialog>['initial'];

interface ResultsProps extends CompanyActions {
  query: string;
  country: string | undefined;
  /** Shown when nothing matches. */
  addAnyway: ReactNode;
}

async function draftFrom(query: string): Promise<Draft> {
  // It brings the public suffix list, which is half of what a page may load.
  const { domainFromInput, hasKnownSuffix } = await import('#shared/indicators/domain.ts');
  const domain = domainFromInput(query);
  return domain && hasKnownSuffix(domain) ? { domains: [domain] } : { name: query };
}

const draftOf = ({ id, name, otherNames, domain, country }: Company): Draft => ({
  ...{ name, country },
  companyCode: id,
  aliases: otherNames,
  domains: domain ? [domain] : [],
});

function Results({ query, country: code, addAnyway, ...actions }: ResultsProps): ReactNode {
  const { t, country } = usePage();
  const found = useResource(findCompanies, { query, country: code });
  // The last answer stays until the next, so that the list does not flash at each letter.
  const last = useRef<OutputOf<typeof findCompanies>>(undefined);
  last.current = found.error ? undefined : (found.data ?? last.current);
  return (
    <Loaded resource={{ ...found, data: last.current }}>
      {({ items, hasMore, failingSources }) => (
        <>
          <FailingSources names={failingSources} />
          {items.length === 0 ? (
            <EmptyState
              icon={SearchX}
              title={t('supplyChain.directory.notFound')}
              text={t('supplyChain.directory.notFoundText')}
              action={addAnyway}
            />
          ) : (
            <DataTable
              label={t('supplyChain.tabs.directory')}
              rows={items}
              columns={[
                {
                  header: t('supplyChain.directory.company'),
                  cell: ({ id, name, otherNames, lei, number }) => (
                    <>
                      <button type="button" className="link-button" onClick={() => actions.onOpen(id)}>
                        {name}
                      </button>
                      <p className="hint">{[lei ?? number, otherNames[0]].filter(Boolean).join(' · ')}</p>
                    </>
                  ),
                },
                {
                  header: t('supplyChain.directory.place'),
                  cell: (company) => [company.city, country(company.country ?? '')].filter(Boolean).join(', '),
                },
                { header: t('sources.name'), cell: ({ source }) => <SourceName source={source} /> },
                {
                  header: t('common.actions'),
                  layout: 'actions',
                  cell: (company) => <AddCompany {...actions} company={company} />,
                },
              ]}
            />
          )}
          {hasMore && <p className="hint">{t('supplyChain.directory.more', { count: items.length })}</p>}
        </>
      )}
    </Loaded>
  );
}

export function Directory({ url, setUrl, onSupplier }: UrlProps & Pick<CompanyActions, 'onSupplier'>): ReactNode {
  const { t, can, href, country, locale } = usePage();
  const directory = useResource(getDirectory, {});
  const [draft, setDraft] = useState<Draft>();
  const { run, isPending } = useAction();
  const query = useSettled(url.query?.trim().slice(0, 200) ?? '');
  const actions = {
    onSupplier,
    onOpen: (company?: string) => setUrl({ company }),
    onAdd: (company: Company) => setDraft(draftOf(company)),
  };
  const addAnyway = can('suppliers.manage') && (
    <Button icon={Plus} isPending={isPending} onClick={() => run(() => draftFrom(query).then(setDraft))}>
      {t('supplyChain.add')}
    </Button>
  );
  const toSources = can('operator') && (
    <a className="button button-outline" href={href('/dashboard/operator/sources')}>
      {t('sources.title')}
    </a>
  );

  return (
    <>
      <Loaded resource={directory}>
        {({ total, samples, countries }) => {
          if (total === 0)
            return (
              <EmptyState
                icon={Building2}
                title={t('supplyChain.directory.empty')}
                text={t('supplyChain.directory.emptyText')}
                action={
                  <div className="row">
                    {toSources}
                    {addAnyway}
                  </div>
                }
              />
            );
          const options = countries
            .map(({ country: value }) => ({ value, label: country(value) }))
            .sort((a, b) => a.label.localeCompare(b.label, locale));
          const chosen = options.find(({ value }) => value === url.country)?.value;
          return (
            <>
              <p>
                <strong>{t('supplyChain.directory.loaded', { count: total })}</strong>{' '}
                <span className="muted">
                  · {t('supplyChain.directory.countries', { count: countries.length })}
                  {samples > 0 && ` · ${t('supplyChain.directory.samples', { count: samples })}`}
                </span>
              </p>
              <div className="field-row">
                <TextField
                  type="search"
                  autoComplete="off"
                  label={t('supplyChain.directory.search')}
                  value={url.query ?? ''}
                  onChange={(typed) => setUrl({ query: typed })}
                />
                <SelectField
                  label={t('supplyChain.fields.country')}
                  value={chosen ?? ''}
                  options={[{ value: '', label: t('common.all') }, ...options]}
                  onChange={(value) => setUrl({ country: value })}
                />
              </div>
              {query ? (
                <Results {...{ query, addAnyway, ...actions }} country={chosen} />
              ) : (
                <EmptyState
                  icon={Search}
                  title={t('supplyChain.directory.start')}
                  text={t('supplyChain.directory.startText')}
                />
              )}
            </>
          );
        }}
      </Loaded>
      {draft ? (
        <SupplierDialog initial={draft} onSaved={({ id }) => onSupplier(id)} onClose={() => setDraft(undefined)} />
      ) : (
        url.company && <CompanyDrawer code={url.company} {...actions} />
      )}
    </>
  );
}

import { useState } from 'react';
import { CallError } from '#shared/client/client.ts';
import { listCves } from '#shared/contract/cve.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useCursors } from '#site/lib/use-cursors.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { CveDetail } from './CveDetail.tsx';
import { Filters, filterIn } from './Filters.tsx';
import { Lookup, type Terms } from './Lookup.tsx';
import { Results } from './Results.tsx';
import { Watched } from './Watched.tsx';
import './cve.css';

const termsIn = ({ query = '', vendor = '', product = '', version = '' }: Partial<Terms>): Terms => ({
  query,
  vendor,
  product,
  version,
});

export const Cves = island(() => {
  const { t, can } = usePage();
  const [url, setUrl] = useUrlState();
  const [terms, setTerms] = useState(termsIn(url));
  const cursors = useCursors();
  const filter = filterIn(url);
  const list = useResource(listCves, { ...filter, cursor: cursors.current });
  const errors = (list.error instanceof CallError && list.error.data?.errors) || {};

  function change(changes: Record<string, string | undefined>): void {
    cursors.reset();
    setUrl(changes);
  }

  function lookUp(asked: Terms): void {
    setTerms(asked);
    change(asked);
    list.reload();
  }

  return (
    <div className="stack">
      <Lookup {...{ terms, errors }} onChange={setTerms} onSubmit={() => lookUp(terms)} />
      <Filters url={url} onChange={change} />
      {can('findings.view') && <Watched typed={terms} onChoose={(name) => lookUp(termsIn(name))} />}
      {!Object.keys(terms).some((name) => errors[name]) && (
        <Loaded resource={list}>
          {(page) => <Results {...{ page, filter, cursors }} onOpen={(id) => setUrl({ id })} />}
        </Loaded>
      )}
      <p className="hint">{t('cve.nvdNotice')}</p>
      {url.id && <CveDetail id={url.id} onClose={() => setUrl({ id: undefined })} />}
    </div>
  );
});

import { useState } from 'react';
import { CallError } from '#shared/client/client.ts';
import { listCves } from '#shared/contract/cve.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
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
  const filter = filterIn(url);
  const list = usePagedResource(listCves, filter);
  const errors = (list.error instanceof CallError && list.error.data?.errors) || {};
  // A dialog that is open while the page hydrates takes no clicks.
  const isLive = Boolean(list.data ?? list.error);

  function lookUp(asked: Terms): void {
    setTerms(asked);
    setUrl(asked);
    list.reload();
  }

  return (
    <div className="stack">
      <Lookup {...{ terms, errors }} onChange={setTerms} onSubmit={() => lookUp(terms)} />
      <Filters url={url} onChange={setUrl} />
      {can('findings.view') && <Watched typed={terms} onChoose={(name) => lookUp(termsIn(name))} />}
      {!Object.keys(terms).some((name) => errors[name]) && (
        <Loaded resource={list}>
          {(page) => <Results {...{ page, filter }} cursors={list.cursors} onOpen={(id) => setUrl({ id })} />}
        </Loaded>
      )}
      <p className="hint">{t('cve.nvdNotice')}</p>
      {url.id && isLive && <CveDetail id={url.id} onClose={() => setUrl({ id: undefined })} />}
    </div>
  );
});

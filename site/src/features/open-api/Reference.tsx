import { Download, SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { apiTopics } from '#shared/catalog/api-topics.ts';
import { type Operation, operationsIn } from '#shared/client/operations.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { getOpenApi } from '#shared/contract/system.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { OperationDrawer, RouteName, Summary } from './OperationDrawer.tsx';
import './open-api.css';

function Operations({ document }: { document: Record<string, unknown> }): ReactNode {
  const { t } = usePage();
  const [{ query = '', show = 'keys', open }, update] = useUrlState();
  // It stays in memory, for one drawer after another.
  const [key, setKey] = useState('');
  const all = useMemo(() => operationsIn(document), [document]);
  const words = query.toLowerCase().split(/\s+/);
  const isWanted = ({ method, path, summary, takesKeys }: Operation): boolean =>
    (show === 'all' || takesKeys) && words.every((word) => `${method} ${path} ${summary}`.toLowerCase().includes(word));
  const groups = Object.keys(apiTopics)
    .map((topic) => ({ topic, operations: all.filter((each) => each.topic === topic && isWanted(each)) }))
    .filter(({ operations }) => operations.length > 0);
  const opened = all.find(({ id }) => id === open);

  return (
    <div className="stack stack-loose">
      <div className="field-row">
        <TextField
          label={t('openApi.reference.find')}
          type="search"
          value={query}
          onChange={(text) => update({ query: text })}
        />
        <SelectField
          label={t('openApi.reference.show')}
          value={show}
          options={['keys', 'all'].map((value) => ({ value, label: t(`openApi.reference.shown.${value}`) }))}
          onChange={(value) => update({ show: value })}
        />
        <a className="button button-outline" href={API_PREFIX + getOpenApi.path} download="ronda-openapi.json">
          <Download /> OpenAPI 3.1
        </a>
      </div>
      {groups.length === 0 && (
        <EmptyState icon={SearchX} title={t('openApi.reference.none')} text={t('openApi.reference.noneText')} />
      )}
      {groups.map(({ topic, operations }) => (
        <Section key={topic} title={t(`openApi.topics.${topic}`)}>
          <ul className="operations">
            {operations.map((operation) => (
              <li key={operation.id}>
                <button type="button" onClick={() => update({ open: operation.id })}>
                  <RouteName {...operation} />
                  <span className="muted">
                    <Summary text={operation.summary} />
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </Section>
      ))}
      {opened && (
        <OperationDrawer
          key={opened.id}
          operation={opened}
          apiKey={key}
          onKey={setKey}
          onClose={() => update({ open: undefined })}
        />
      )}
    </div>
  );
}

export const Reference = island(() => (
  <Loaded resource={useResource(getOpenApi, {})}>{(document) => <Operations document={document} />}</Loaded>
));

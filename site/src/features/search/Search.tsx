import { useStore } from '@nanostores/react';
import { Search as SearchIcon } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type SearchModule, type SearchType, searchModules } from '#shared/catalog/modules.ts';
import { search } from '#shared/contract/search.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { $selectedModule } from '#site/lib/stores.ts';
import { useAction } from '#site/lib/use-action.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { Button } from '#site/ui/Button.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { Tabs } from '#site/ui/Tabs.tsx';
import { Answer } from './Answer.tsx';
import { usePaidSearch } from './use-paid-search.ts';

const fedModules = searchModules.filter((module) => module.types.length > 0) as [SearchModule, ...SearchModule[]];
const isSecret = (type: SearchType): boolean => type === 'password';

interface ModulePanelProps {
  module: SearchModule;
  asked: { type?: string; query?: string };
  onAsk(asked: ModulePanelProps['asked']): void;
}

function ModulePanel({ module, asked, onAsk }: ModulePanelProps): ReactNode {
  const { t, can } = usePage();
  const { check, run, errors, isPending } = useAction();
  const { answer, start, ...pages } = usePaidSearch();
  const types = module.types.filter((each) => !isSecret(each) || can('unmask'));
  const [type, setType] = useState(oneOf(types, asked.type) ?? types[0] ?? 'keyword');
  const [query, setQuery] = useState(asked.query ?? '');

  function changeType(next: SearchType): void {
    if (isSecret(type)) setQuery('');
    setType(next);
  }

  function submit(): void {
    if (!check(search.input.pick({ query: true }), { query })) return;
    onAsk({ type, query: isSecret(type) ? undefined : query });
    run(() => start({ segment: module.segments[0], type, query }));
  }

  return (
    <>
      <p className="muted">{t(`modules.${module.slug}.description`)}</p>
      <Form className="card field-row" onSubmit={submit}>
        <SelectField
          label={t('search.type')}
          value={type}
          onChange={changeType}
          options={types.map((value) => ({ value, label: t(`search.types.${value}.title`) }))}
        />
        <TextField
          label={t('search.query')}
          type={isSecret(type) ? 'password' : 'search'}
          autoComplete="off"
          placeholder={t(`search.types.${type}.placeholder`)}
          value={query}
          onChange={setQuery}
          error={errors.query}
        />
        <Button type="submit" variant="primary" icon={SearchIcon} isPending={isPending}>
          {t('search.submit')}
        </Button>
      </Form>
      {answer ? (
        <Answer
          module={module}
          answer={answer}
          pager={<Pager list={answer} cursors={{ ...pages, forward: (cursor) => run(() => pages.forward(cursor)) }} />}
        />
      ) : (
        <EmptyState icon={SearchIcon} title={t('search.start')} text={t('search.startText')} />
      )}
    </>
  );
}

export const Search = island(() => {
  const { t } = usePage();
  const [url, setUrl] = useUrlState();
  const selected = useStore($selectedModule, { ssr: 'initial' });
  const module = fedModules.find(({ slug }) => slug === (url.module ?? selected)) ?? fedModules[0];
  useEffect(() => $selectedModule.set(module.slug), [module]);

  const tabs = fedModules.map(({ slug }) => ({ value: slug, label: t(`modules.${slug}.title`) }));
  return (
    <Tabs tabs={tabs} value={module.slug} onChange={(slug) => setUrl({ module: slug })}>
      <ModulePanel module={module} asked={url} onAsk={(asked) => setUrl({ module: module.slug, ...asked })} />
    </Tabs>
  );
});

import { useStore } from '@nanostores/react';
import { useEffect, useState } from 'react';
import { type SearchModule, type SearchType, searchModules } from '#shared/catalog/modules.ts';
import type { PaidAction } from '#shared/catalog/paid-actions.ts';
import type { InputOf, OutputOf } from '#shared/client/client.ts';
import { dateRangeProblem } from '#shared/contract/fields.ts';
import { globalSearch, search, sortOrders } from '#shared/contract/search.ts';
import { indicatorTypes } from '#shared/indicators/indicator.ts';
import { call } from '#site/lib/api.ts';
import { askConsent } from '#site/lib/consent.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSnackbar } from '#site/lib/snackbar.ts';
import { $selectedModule } from '#site/lib/stores.ts';
import { type FormState, useForm } from '#site/lib/use-form.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { type PaidSearch, usePaidSearch } from './use-paid-search.ts';

export const GLOBAL = 'global';

export interface Draft {
  type: string;
  query: string;
  from: string;
  to: string;
  sort: (typeof sortOrders)[number];
}

export interface GlobalResult {
  question: Omit<InputOf<typeof globalSearch>, 'consent'>;
  answer: OutputOf<typeof globalSearch>;
}

export interface SearchScreen {
  /** Undefined while all modules are searched at once. */
  module: SearchModule | undefined;
  types: SearchType[];
  form: FormState<Draft>;
  url: Record<string, string | undefined>;
  setUrl(changes: SearchScreen['url']): void;
  paid: PaidSearch;
  global: GlobalResult | undefined;
  choose(slug: string): void;
  /** Goes to a module, or to all of them, and searches there for what the form holds with these changes. */
  submit(slug: string, changes?: Partial<Draft>, action?: PaidAction): Promise<void>;
}

const moduleNamed = (slug: string): SearchModule | undefined =>
  slug === GLOBAL ? undefined : (searchModules.find((each) => each.slug === slug) ?? searchModules[0]);

export function useSearchScreen(): SearchScreen {
  const { t, can } = usePage();
  const [url, setUrl] = useUrlState();
  const selected = useStore($selectedModule, { ssr: 'initial' });
  const module = moduleNamed(url.module ?? (selected || GLOBAL));
  useEffect(() => $selectedModule.set(module?.slug ?? ''), [module]);

  const typesOf = (chosen: SearchModule | undefined): SearchType[] =>
    chosen?.types.filter((type) => type !== 'password' || can('unmask')) ?? ['all', ...indicatorTypes];
  const { query = '', from = '', to = '' } = url;
  const form = useForm<Draft>({
    type: oneOf(typesOf(module), url.type) ?? 'all',
    query,
    from,
    to,
    sort: oneOf(sortOrders, url.sort) ?? 'newest',
  });
  const paid = usePaidSearch();
  const [global, setGlobal] = useState<GlobalResult>();

  function choose(slug: string): void {
    const asked = paid.bySegment[moduleNamed(slug)?.segments[0] ?? '']?.question;
    // The form shows what a module's results are for. Without results, the query comes along.
    const query = form.values.type === 'password' ? '' : form.values.query;
    form.set({ type: asked?.type ?? 'all', query: asked?.query ?? query });
    setUrl({ module: slug, view: undefined, item: undefined });
  }

  async function searchAll({ type, query, from, to }: Draft, isPivot: boolean): Promise<void> {
    const question = { query, type: oneOf(indicatorTypes, type), from: from || undefined, to: to || undefined };
    setGlobal(undefined);
    setGlobal({ question, answer: await call(globalSearch, { ...question, isPivot, consent: true }) });
  }

  async function submit(
    slug: string,
    changes: Partial<Draft> = {},
    action: PaidAction = slug === GLOBAL ? 'globalSearch' : 'search',
  ): Promise<void> {
    const draft = { ...form.values, ...changes };
    const problem = dateRangeProblem(draft);
    if (!form.check(search.input.pick({ query: true }), draft)) return;
    if (problem) return showSnackbar(t(problem));
    if (!(await askConsent(action))) return;

    form.set(draft);
    setUrl({ ...draft, query: undefined, module: slug, view: undefined, item: undefined });
    const segment = moduleNamed(slug)?.segments[0];
    const dates = { from: draft.from || undefined, to: draft.to || undefined };
    await form.run(async () => {
      // It brings the public suffix list, which would double the page's script.
      const { isSecret } = await import('#site/lib/secret-query.ts');
      if (!isSecret(draft)) setUrl({ query: draft.query });
      await (segment
        ? paid.start({ ...draft, ...dates, segment }, action === 'globalView')
        : searchAll(draft, action === 'pivot'));
    });
  }

  return { module, types: typesOf(module), form, url, setUrl, paid, global, choose, submit };
}

import { type ReactNode, useState } from 'react';
import { GLOBAL_SEGMENT, type SearchModule, searchModules } from '#shared/catalog/modules.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { oneOf } from '#site/lib/use-url-state.ts';
import { Tabs } from '#site/ui/Tabs.tsx';
import { DetailDrawer } from './DetailDrawer.tsx';
import { GlobalResults } from './GlobalResults.tsx';
import { History } from './History.tsx';
import { Important } from './Important.tsx';
import { ModulePicker } from './ModulePicker.tsx';
import { ModuleResults } from './ModuleResults.tsx';
import { SearchForm } from './SearchForm.tsx';
import { keyOf, useResults } from './use-results.ts';
import { GLOBAL, type SearchScreen, useSearchScreen } from './use-search-screen.ts';
import { type Workbench, WorkbenchContext } from './workbench.ts';
import './search.css';

function Views({ screen }: { screen: SearchScreen }): ReactNode {
  const { t } = usePage();
  const { module, url, setUrl, submit } = screen;
  const slug = module?.slug ?? GLOBAL;
  const views = module ? ['results', 'important', 'history'] : ['results', 'history'];
  const view = oneOf(views, url.view) ?? 'results';
  const tabs = views.map((value) => ({
    value,
    label: t(`search.views.${value}`, { module: t(`modules.${slug}.title`) }),
  }));
  return (
    <Tabs key={slug} tabs={tabs} value={view} onChange={(chosen) => setUrl({ view: chosen })}>
      {view === 'history' && (
        <History segment={module?.segments[0] ?? GLOBAL_SEGMENT} onRepeat={(asked) => submit(slug, asked)} />
      )}
      {view === 'important' && module && <Important module={module} />}
      {view === 'results' &&
        (module ? <ModuleResults module={module} screen={screen} /> : <GlobalResults screen={screen} />)}
    </Tabs>
  );
}

export const Search = island(() => {
  const screen = useSearchScreen();
  const results = useResults();
  const { run, isPending } = useAction();
  const [highlights, setHighlights] = useState<string[]>([]);
  const [openSlug, openId] = screen.url.item?.split('-') ?? [];
  const openModule = searchModules.find(({ slug }) => slug === openSlug);

  const open = (module: SearchModule, id: number): Promise<void> =>
    run(async () => (await results.loadDetail(module, id)) && screen.setUrl({ item: keyOf(module, id) }));

  const workbench: Workbench = {
    open({ module, item }, phrases) {
      setHighlights(phrases);
      if (!isPending) open(module, item.id);
    },
    pivot: ({ type, value }) => screen.submit(GLOBAL, { type, query: value, from: '', to: '' }, 'pivot'),
    isImportant: results.isImportant,
    toggleImportant: (placed) => run(() => results.toggleImportant(placed)),
  };

  return (
    <WorkbenchContext value={workbench}>
      <div className="stack">
        <ModulePicker value={screen.module?.slug ?? GLOBAL} onChange={screen.choose} />
        <SearchForm screen={screen} />
        <Views screen={screen} />
      </div>
      {openModule && (
        <DetailDrawer
          module={openModule}
          detail={results.details[screen.url.item ?? '']}
          highlights={highlights}
          onLoad={() => open(openModule, Number(openId))}
          onClose={() => screen.setUrl({ item: undefined })}
        />
      )}
    </WorkbenchContext>
  );
});

import { ArrowRight, Circle, CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SetupStep } from '#shared/catalog/overview.ts';
import type { Setup } from '#shared/contract/overview.ts';
import { usePage } from '#site/lib/island.tsx';
import { Button } from '#site/ui/Button.tsx';
import './checklist.css';

const pages: Record<SetupStep, string> = {
  domain: '/dashboard/settings/organisation',
  source: '/dashboard/operator/sources',
  alerts: '/dashboard/breach-alert/settings',
  asset: '/dashboard/attack-surface',
  supplier: '/dashboard/supply-chain',
  colleague: '/dashboard/users',
};

function Steps({ steps }: Setup): ReactNode {
  const { t, href } = usePage();
  return (
    <ol className="setup-steps">
      {steps.map(({ name, isDone }) => (
        <li key={name} data-done={isDone || undefined}>
          {isDone ? <CircleCheck /> : <Circle />}
          <div>
            <a href={href(pages[name])}>{t(`overview.steps.${name}.title`)}</a>
            <p className="hint">{t(isDone ? 'overview.checklist.done' : `overview.steps.${name}.text`)}</p>
          </div>
          {!isDone && <ArrowRight />}
        </li>
      ))}
    </ol>
  );
}

/** A new organisation's whole overview. Once there is something to show, it folds into a line that can be hidden. */
export function Checklist({ setup }: { setup: Setup }): ReactNode {
  const { t, session } = usePage();
  const hiddenKey = `ronda.noChecklist.${session?.user.id}`;
  const [isHidden, setHidden] = useState(() => localStorage.getItem(hiddenKey) !== null);
  const { steps, isNew } = setup;
  const done = steps.filter(({ isDone }) => isDone).length;
  const title = t('overview.checklist.title');
  const progress = <span className="muted">{t('overview.checklist.progress', { done, total: steps.length })}</span>;

  function hide(): void {
    localStorage.setItem(hiddenKey, 'yes');
    setHidden(true);
  }

  if (isNew) {
    const mayFinish = steps.some(({ name, isDone }) => !isDone && ['domain', 'source'].includes(name));
    return (
      <section className="card checklist stack stack-tight" aria-label={title} data-new>
        <div className="row row-between">
          <h2>{title}</h2>
          {steps.length > 0 && progress}
        </div>
        <p className="muted">{t(mayFinish ? 'overview.checklist.text' : 'overview.checklist.waiting')}</p>
        {steps.length > 0 && <Steps {...setup} />}
      </section>
    );
  }
  if (isHidden || done === steps.length) return null;
  return (
    <details className="card checklist">
      <summary>
        <strong>{title}</strong> {progress}
      </summary>
      <Steps {...setup} />
      <Button variant="quiet" onClick={hide}>
        {t('overview.checklist.hide')}
      </Button>
    </details>
  );
}

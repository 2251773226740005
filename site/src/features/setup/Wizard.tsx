import { type ReactNode, useState } from 'react';
import { CallError } from '#shared/client/client.ts';
import { completeSetup } from '#shared/contract/setup.ts';
import type { FeedDescription } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { enterDashboard } from '#site/lib/enter-dashboard.ts';
import { usePage } from '#site/lib/island.tsx';
import { linesOf } from '#site/lib/lines.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { Form } from '#site/ui/Form.tsx';
import { mismatchIn } from '#site/ui/NewPassword.tsx';
import { EMPTY_DRAFT } from './draft.ts';
import { AccountStep, OrganisationStep, SourcesStep } from './steps.tsx';
import './setup.css';

const { input: form } = completeSetup;
const steps = [
  { name: 'account', Fields: AccountStep, schema: form.pick({ name: true, email: true, password: true }) },
  {
    name: 'organisation',
    Fields: OrganisationStep,
    schema: form.pick({ organisationName: true, domains: true, brands: true }),
  },
  { name: 'sources', Fields: SourcesStep, schema: form.pick({ feeds: true }) },
] as const;

export function Wizard({ token, feeds }: { token: string; feeds: FeedDescription[] }): ReactNode {
  const { t, href, locale } = usePage();
  const { check, run, errors, isPending } = useAction();
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const [index, setIndex] = useState(0);
  const step = steps[index] ?? steps[0];
  const isLast = index === steps.length - 1;
  const input = { ...draft, token, locale, domains: linesOf(draft.domains, /[\s,;]/), brands: linesOf(draft.brands) };

  async function finish(): Promise<void> {
    try {
      await call(completeSetup, input);
    } catch (error) {
      const fields = Object.keys((error instanceof CallError && error.data?.errors) || {});
      const stepAtFault = steps.findIndex(({ schema }) => fields.some((field) => field in schema.shape));
      if (stepAtFault >= 0) setIndex(stepAtFault);
      throw error;
    }
    enterDashboard(href('/dashboard'));
  }

  function proceed(): void {
    if (!check(step.schema, input, mismatchIn(draft))) return;
    if (isLast) run(finish);
    else setIndex(index + 1);
  }

  return (
    <Form onSubmit={proceed}>
      <ol className="setup-steps">
        {steps.map(({ name }, position) => (
          <li
            key={name}
            aria-current={position === index ? 'step' : undefined}
            data-reached={position <= index || undefined}
          >
            {t(`setup.steps.${name}.title`)}
          </li>
        ))}
      </ol>
      <p className="muted" aria-live="polite">
        {t(`setup.steps.${step.name}.intro`)}
      </p>
      <step.Fields
        {...{ draft, errors, feeds }}
        change={(changes) => setDraft((earlier) => ({ ...earlier, ...changes }))}
      />
      <div className="row row-end">
        {index > 0 && <Button onClick={() => setIndex(index - 1)}>{t('common.back')}</Button>}
        <Button type="submit" variant="primary" isPending={isPending}>
          {t(isLast ? 'setup.finish' : 'common.continue')}
        </Button>
      </div>
    </Form>
  );
}

import type { ReactNode } from 'react';
import type { SourceCredit } from '#shared/contract/fields.ts';
import type { NoAnswer } from '#shared/contract/lookups.ts';
import type { ProfilePart } from '#shared/contract/osint.ts';
import { usePage } from '#site/lib/island.tsx';
import type { Resource } from '#site/lib/use-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';

export interface PartProps {
  query: string;
}

interface CardProps<Answer, Shown = Answer> {
  part: ProfilePart;
  resource: Resource<Answer>;
  children(shown: Shown): ReactNode;
}

type Found<Data> = { state: 'found'; data: Data; source: SourceCredit; checkedAt: string };

export function PartCard<Answer>({ part, resource, children }: CardProps<Answer>): ReactNode {
  const { t } = usePage();
  return (
    <div className="card">
      <Section title={t(`osint.parts.${part}.title`)}>
        <Loaded resource={resource}>{children}</Loaded>
      </Section>
    </div>
  );
}

function WhyNot({ part, answer, onRetry }: { part: ProfilePart; answer: NoAnswer; onRetry(): void }): ReactNode {
  const { t, can, href } = usePage();
  const { state, problem, httpStatus } = answer;
  if (state === 'failed')
    return (
      <Notice isWarning action={<Button onClick={onRetry}>{t('common.retry')}</Button>}>
        {t(`osint.problems.${problem}`, { status: httpStatus })} {t('osint.states.failed')}
      </Notice>
    );
  return (
    <p className="muted">
      {t(state === 'not_found' ? `osint.parts.${part}.notFound` : `osint.states.${state}`)}{' '}
      {state === 'off' && can('operator') && <a href={href('/dashboard/osint?tab=services')}>{t('osint.switchOn')}</a>}
    </p>
  );
}

/** A part that asks an outside service, with each way of having no answer. */
export function OutwardCard<Data>({ part, resource, children }: CardProps<Found<Data> | NoAnswer, Data>): ReactNode {
  const { time } = usePage();
  return (
    <PartCard {...{ part, resource }}>
      {(answer) =>
        answer.state === 'found' ? (
          <>
            {children(answer.data)}
            <p className="hint">
              <SourceName source={answer.source} /> · {time(answer.checkedAt)}
            </p>
          </>
        ) : (
          <WhyNot {...{ part, answer }} onRetry={resource.reload} />
        )
      }
    </PartCard>
  );
}

export function Sources({ sources }: { sources: SourceCredit[] }): ReactNode {
  return (
    <span className="inline">
      {sources.map((source) => (
        <SourceName key={source.name} source={source} />
      ))}
    </span>
  );
}

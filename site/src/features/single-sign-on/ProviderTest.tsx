import { FlaskConical } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { finishSignOnTest, type SignOnTest, startSignOnTest } from '#shared/contract/single-sign-on.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';

function Outcome({ isPassed, email, subject, member, problem }: SignOnTest): ReactNode {
  const { t } = usePage();
  const passed = member ? 'passed' : 'passedWithoutMember';
  const values = { member: member ?? '', problem: problem ? t(`errors.${problem}`) : '' };
  return (
    <div className="stack stack-tight" role="status">
      <Notice isWarning={!isPassed}>{t(`singleSignOn.test.${isPassed ? passed : 'failed'}`, values)}</Notice>
      <Facts
        facts={[
          [t('auth.email'), email],
          [t('singleSignOn.linked.subject'), subject && <code key="subject">{subject}</code>],
        ]}
      />
    </div>
  );
}

export function ProviderTest({ testedAt, onChange }: { testedAt: string | null; onChange(): void }): ReactNode {
  const { t, time } = usePage();
  const { run, isPending } = useAction();
  const [, updateUrl] = useUrlState();
  const [outcome, setOutcome] = useState<SignOnTest>();

  const readOutcome = useEffectEvent(() => {
    // The address as it is now, so that one outcome is read once.
    if (!new URLSearchParams(location.search).has('test')) return;
    updateUrl({ test: undefined });
    run(() => call(finishSignOnTest, {}).then(setOutcome).then(onChange));
  });
  useEffect(() => readOutcome(), []);

  const start = (): Promise<void> => call(startSignOnTest, {}).then(({ url }) => location.assign(url));
  return (
    <Section title={t('singleSignOn.test.title')} text={t('singleSignOn.test.text')}>
      <div className="card stack">
        <div className="row">
          <Button
            variant={testedAt ? 'outline' : 'primary'}
            icon={FlaskConical}
            isPending={isPending}
            onClick={() => run(start)}
          >
            {t('singleSignOn.test.run')}
          </Button>
          <Badge tone={testedAt ? 'good' : 'neutral'}>
            {testedAt ? t('singleSignOn.test.passedAt', { time: time(testedAt) }) : t('singleSignOn.test.never')}
          </Badge>
        </div>
        {outcome && (testedAt || !outcome.isPassed) && <Outcome {...outcome} />}
      </div>
    </Section>
  );
}

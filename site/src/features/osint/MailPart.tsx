import type { ReactNode } from 'react';
import type { Dmarc, Spf } from '#shared/contract/lookups.ts';
import { getMailPart } from '#shared/contract/osint.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { OutwardCard, type PartProps } from './PartCard.tsx';
import { valueList } from './Value.tsx';

const tones = { protects: 'good', partly: 'medium', open: 'high', unknown: 'neutral' } satisfies Record<string, Tone>;

function gradeOf({ policy, percent = 100 }: Pick<Dmarc, 'percent'> & (Spf | Dmarc)): keyof typeof tones {
  if (policy === 'unknown') return policy;
  if (!['fail', 'softfail', 'reject', 'quarantine'].includes(policy) || percent === 0) return 'open';
  return policy === 'softfail' || percent < 100 ? 'partly' : 'protects';
}

function Policy({ kind, found, notes }: { kind: 'spf' | 'dmarc'; found: Spf | Dmarc; notes: unknown[] }): ReactNode {
  const { t } = usePage();
  const grade = gradeOf(found);
  return (
    <div className="stack stack-tight">
      <div className="row">
        <h3>{kind.toUpperCase()}</h3>
        <Badge tone={tones[grade]}>{t(`osint.grades.${grade}`)}</Badge>
      </div>
      <p>{[t(`osint.${kind}.${found.policy}`), ...notes].filter(Boolean).join(' ')}</p>
      {valueList(found.records)}
    </div>
  );
}

export function MailPart({ query }: PartProps): ReactNode {
  const { t } = usePage();
  return (
    <OutwardCard part="mail" resource={useResource(getMailPart, { query })}>
      {({ spf, dmarc }) => {
        const { policy, inheritedFrom, percent = 100 } = dmarc;
        const dmarcNotes = [
          inheritedFrom && t('osint.dmarc.inherited', { domain: defang(inheritedFrom) }),
          percent < 100 && policy !== 'none' && t('osint.dmarc.percent', { percent }),
          dmarc.leavesSubdomainsOpen && t('osint.dmarc.subdomainsOpen'),
          dmarc.hasReports === false && t('osint.dmarc.noReports'),
        ];
        const spfNotes = [spf.decidedBy && t('osint.spf.decidedBy', { domain: defang(spf.decidedBy) })];
        return (
          <>
            <Policy kind="spf" found={spf} notes={spfNotes} />
            <Policy kind="dmarc" found={dmarc} notes={dmarcNotes} />
          </>
        );
      }}
    </OutwardCard>
  );
}

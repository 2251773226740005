import type { ReactNode } from 'react';
import type { CveSummary, Cvss } from '#shared/contract/cve.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from '#site/ui/Badge.tsx';

export function Score({ cvss }: { cvss: Cvss | null }): ReactNode {
  const { t } = usePage();
  if (!cvss) return <Badge>{t('cve.unscored')}</Badge>;
  const word = cvss.severity ? t(`findings.severity.${cvss.severity}`) : t('cve.noImpact');
  return <Badge tone={cvss.severity ?? 'neutral'}>{`${word} ${cvss.score.toFixed(1)}`}</Badge>;
}

export function Flags({ cve }: { cve: CveSummary }): ReactNode {
  const { t } = usePage();
  return (
    <>
      {cve.isRejected && <Badge>{t('cve.rejected')}</Badge>}
      {cve.kev && <Badge tone="critical">{t('cve.fields.kev')}</Badge>}
      {cve.ransomware && <Badge tone="critical">{t('cve.fields.ransomware')}</Badge>}
      {cve.confidence === 'possible' && <Badge>{t('cve.possible')}</Badge>}
      {cve.sources.some(({ isSample }) => isSample) && <Badge tone="info">{t('common.sample')}</Badge>}
    </>
  );
}

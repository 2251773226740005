import { ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AssetDetail, Grade } from '#shared/contract/attack-surface.ts';
import type { MailHygiene } from '#shared/contract/lookups.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from '#site/ui/Badge.tsx';
import { BarChart } from '#site/ui/BarChart.tsx';
import { Button } from '#site/ui/Button.tsx';
import { GradeLetter } from '#site/ui/GradeLetter.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { Facts, Part } from '#site/ui/Section.tsx';
import type { ViewProps } from './view.ts';

function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <Part title={title}>{children}</Part>
    </section>
  );
}

function GradeCard({ grade }: { grade: Grade }): ReactNode {
  const { t, number } = usePage();
  return (
    <Card title={t('attackSurface.fields.grade')}>
      <div className="row surface-headline">
        <GradeLetter grade={grade} />
        {t('attackSurface.grade.score', { score: grade.score })}
      </div>
      <ul className="surface-list">
        {grade.reasons.map(({ kind, count, worst, points }) => (
          <li key={kind} className="row row-between row-fixed">
            <span>{`${t(`findings.kind.${kind}`)} (${number(count)})`}</span>
            <span className="row row-fixed">
              <Badge tone={worst}>{t(`findings.severity.${worst}`)}</Badge>
              <strong className="surface-points">−{points}</strong>
            </span>
          </li>
        ))}
      </ul>
      <p className="hint">{t(grade.reasons.length > 0 ? 'attackSurface.grade.how' : 'attackSurface.grade.clean')}</p>
    </Card>
  );
}

function MailCard({ mail }: { mail: MailHygiene }): ReactNode {
  const { t } = usePage();
  const describe = (kind: keyof MailHygiene): [string, ReactNode] => [
    kind.toUpperCase(),
    <div key={kind}>
      <p>{t(`osint.${kind}.${mail[kind].policy}`)}</p>
      <code>{mail[kind].records.join(' · ')}</code>
    </div>,
  ];
  return (
    <Card title={t('attackSurface.mail')}>
      <Facts facts={[describe('spf'), describe('dmarc')]} />
    </Card>
  );
}

export function Summary({ asset: { grade }, detail, setUrl }: ViewProps & { detail: AssetDetail }): ReactNode {
  const { t, date } = usePage();
  const { gaps, trend, mail, related, outsideCount } = detail;
  if (!grade)
    return (
      <EmptyState icon={ScanSearch} title={t('attackSurface.notScanned')} text={t('attackSurface.notScannedText')} />
    );
  return (
    <>
      {gaps.length > 0 && (
        <Notice isWarning>
          {[
            t('attackSurface.gaps.title'),
            ...gaps.map(({ code, count }) => t(`attackSurface.gaps.${code}`, { count })),
          ].join(' ')}
        </Notice>
      )}
      <div className="columns surface-cards">
        <GradeCard grade={grade} />
        <Card title={t('attackSurface.grade.trend')}>
          <BarChart
            title={t('attackSurface.grade.trend')}
            bars={trend.map(({ at, score }) => ({ label: date(at), values: { score, lost: 100 - score } }))}
            series={[
              { key: 'score', name: t('attackSurface.fields.score') },
              { key: 'lost', name: t('attackSurface.grade.lost'), colour: 'var(--neutral-fill)' },
            ]}
          />
          <div>
            <Button variant="quiet" onClick={() => setUrl({ tab: 'changes' })}>
              {t('attackSurface.grade.seeScans')}
            </Button>
          </div>
        </Card>
        {mail && <MailCard mail={mail} />}
        <Card title={t('attackSurface.related.title')}>
          <p className="muted">{t(related.length > 0 ? 'attackSurface.related.text' : 'attackSurface.related.none')}</p>
          <ul className="surface-list">
            {related.map(({ name, by, of }) => (
              <li key={name}>
                <code>{name}</code>
                <p className="hint">{`${by} · ${of}`}</p>
              </li>
            ))}
          </ul>
        </Card>
      </div>
      {outsideCount > 0 && <Notice>{t('attackSurface.outside', { count: outsideCount })}</Notice>}
    </>
  );
}

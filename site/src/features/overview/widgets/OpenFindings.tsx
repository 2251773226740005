import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { severities } from '#shared/catalog/findings.ts';
import { dateLocaleOf } from '#shared/catalog/locales.ts';
import { type FindingTrend, getFindingTrend } from '#shared/contract/overview.ts';
import { inboxPath } from '#site/lib/inbox-link.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { BarChart } from '#site/ui/BarChart.tsx';
import { Blank } from '../Blank.tsx';
import { Figure, REFRESH_EVERY, Widget } from '../Widget.tsx';
import './open-findings.css';

const WEEK = 7;
const totalOf = (open: FindingTrend['open']): number => severities.reduce((sum, severity) => sum + open[severity], 0);

function Severities({ open, days }: FindingTrend): ReactNode {
  const { t, href, number } = usePage();
  const weekAgo = days.at(-1 - WEEK)?.open ?? open;
  return (
    <div className="severity-counts">
      {severities.map((severity) => {
        const change = open[severity] - weekAgo[severity];
        const direction = change > 0 ? 'up' : change < 0 ? 'down' : 'same';
        return (
          <a key={severity} className={`tone-${severity}`} href={href(inboxPath({ status: 'open', severity }))}>
            <span>{t(`findings.severity.${severity}`)}</span> <strong>{number(open[severity])}</strong>{' '}
            <small>{t(`overview.findings.${direction}`, { count: Math.abs(change) })}</small>
          </a>
        );
      })}
    </div>
  );
}

function Trend({ days }: FindingTrend): ReactNode {
  const { t, locale, number } = usePage();
  const title = t('overview.findings.trend', { count: days.length });
  const dayName = new Intl.DateTimeFormat(dateLocaleOf(locale), { day: 'numeric', month: 'short', timeZone: 'UTC' });
  const bars = days.map(({ day, open }) => ({ label: dayName.format(new Date(day)), values: open }));
  const series = severities.map((key) => ({ key, name: t(`findings.severity.${key}`), colour: `var(--${key}-fill)` }));
  return (
    <>
      <BarChart hasLegend={false} {...{ title, bars, series }} />
      <details className="widget-numbers">
        <summary>{t('common.showNumbers')}</summary>
        <table>
          <caption className="hint">{title}</caption>
          <thead>
            <tr>
              <th scope="col">{t('findings.fields.happenedAt')}</th>
              {series.map(({ key, name }) => (
                <th key={key} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {bars.toReversed().map(({ label, values }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                {severities.map((severity) => (
                  <td key={severity}>{number(values[severity])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}

function Summary({ open, overdue, mine }: FindingTrend): ReactNode {
  const { t, href } = usePage();
  return (
    <div className="row row-between">
      <Figure count={totalOf(open)} unit="overview.findings.open" path={inboxPath({ status: 'open' })} />
      <div className="row">
        {overdue > 0 && (
          <a className="badge widget-chip tone-critical" href={href(inboxPath({ status: 'open', timing: 'overdue' }))}>
            {t('overview.findings.overdue', { count: overdue })}
          </a>
        )}
        {mine > 0 && (
          <a className="badge widget-chip tone-info" href={href(inboxPath({ status: 'open', assignee: 'me' }))}>
            {t('overview.findings.mine', { count: mine })}
          </a>
        )}
      </div>
    </div>
  );
}

export const OpenFindings = island(() => {
  const { t } = usePage();
  return (
    <Widget title={t('overview.open')} icon={Inbox} resource={useResource(getFindingTrend, {}, REFRESH_EVERY)}>
      {(trend) =>
        trend.days.every(({ open }) => totalOf(open) === 0) ? (
          <Blank
            reason="not_checked"
            title={t('overview.nothingOpen')}
            text={t('overview.findings.noTrend', { count: trend.days.length })}
          />
        ) : (
          <>
            <Summary {...trend} />
            <Severities {...trend} />
            <Trend {...trend} />
          </>
        )
      }
    </Widget>
  );
});

import type { ReactNode } from 'react';
import type { Coverage } from '#shared/contract/fields.ts';
import {
  type CheckedIndicator,
  getCvePart,
  getNewsPart,
  getThreatsPart,
  type ProfilePart,
} from '#shared/contract/osint.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { FailingSources } from '#site/ui/Covered.tsx';
import { Facts } from '#site/ui/Section.tsx';
import { PartCard, type PartProps, Sources } from './PartCard.tsx';
import { Value } from './Value.tsx';

const tones: Partial<Record<CheckedIndicator['result'], Tone>> = {
  listed: 'critical',
  exploited_cve: 'critical',
  host_listed: 'high',
  other_pages: 'medium',
  known_cve: 'info',
};

export function Result({ result }: Pick<CheckedIndicator, 'result'>): ReactNode {
  const { t } = usePage();
  return <Badge tone={tones[result]}>{t(`osint.results.${result}`)}</Badge>;
}

function Held({ part, answer, children }: { part: ProfilePart; answer: Coverage; children: ReactNode }): ReactNode {
  const { t } = usePage();
  const { outcome, failingSources } = answer;
  const whyEmpty = outcome === 'nothing_found' ? `osint.parts.${part}.notFound` : `osint.states.${outcome}`;
  return (
    <>
      <FailingSources names={failingSources} />
      {outcome === 'found' ? children : <p className="muted">{t(whyEmpty)}</p>}
    </>
  );
}

export function ThreatsPart({ query }: PartProps): ReactNode {
  const { t, href, date } = usePage();
  return (
    <PartCard part="threats" resource={useResource(getThreatsPart, { query })}>
      {(answer) => (
        <Held part="threats" answer={answer}>
          <div>
            <Result result={answer.verdict} />
          </div>
          {answer.isSharedHost && <p className="muted">{t('threats.sharedHostText')}</p>}
          {answer.items.map(({ id, value, status, families, brands, lastSeen, sources }) => (
            <div key={id}>
              <Value value={value} />
              <p className="row hint">
                {[t(`threats.statuses.${status}`), ...families, ...brands, date(lastSeen)].map(defang).join(' · ')}
                <Sources sources={sources} />
                <a href={href(`/dashboard/threat-feeds/${id}`)}>{t('threats.details')}</a>
              </p>
            </div>
          ))}
          <div className="row">
            <a href={href(`/dashboard/threat-feeds?${new URLSearchParams({ query })}`)}>{t('threats.title')}</a>
            <a href={href(`/dashboard/phishing-feed?${new URLSearchParams({ query })}`)}>{t('phishing.title')}</a>
          </div>
        </Held>
      )}
    </PartCard>
  );
}

export function NewsPart({ query }: PartProps): ReactNode {
  const { t, href, date } = usePage();
  return (
    <PartCard part="news" resource={useResource(getNewsPart, { query })}>
      {(answer) => (
        <Held part="news" answer={answer}>
          <p className="muted">{t('threats.mentionsText')}</p>
          {answer.items.map(({ id, title, publisher, publishedAt, source }) => (
            <div key={id}>
              <strong>{defang(title)}</strong>
              <p className="row hint">
                {[defang(publisher ?? ''), date(publishedAt)].filter(Boolean).join(' · ')}
                <Sources sources={[source]} />
              </p>
            </div>
          ))}
          <a href={href(`/dashboard/threat-feeds?${new URLSearchParams({ tab: 'news', query })}`)}>
            {t('common.total', { count: answer.total })}
          </a>
        </Held>
      )}
    </PartCard>
  );
}

export function CvePart({ query }: PartProps): ReactNode {
  const { t, href, date, number } = usePage();
  return (
    <PartCard part="cve" resource={useResource(getCvePart, { query })}>
      {({ cve, ...answer }) => (
        <Held part="cve" answer={answer}>
          {cve && (
            <>
              <div className="row">
                {cve.severity && <Badge tone={cve.severity}>{t(`findings.severity.${cve.severity}`)}</Badge>}
                {cve.kev && <Result result="exploited_cve" />}
                {cve.isRejected && <Result result="rejected_cve" />}
              </div>
              <p>{defang(cve.description)}</p>
              <Facts
                facts={[
                  [t('cve.fields.cvss'), cve.cvss && `${number(cve.cvss.score)} (v${cve.cvss.version})`],
                  [t('cve.fields.epss'), cve.epss !== null && `${number(cve.epss * 100)}%`],
                  [t('cve.fields.products'), cve.products.join(', ')],
                  [t('cve.fields.publishedAt'), cve.publishedAt && date(cve.publishedAt)],
                  [t('cve.fields.sources'), <Sources key="sources" sources={cve.sources} />],
                ]}
              />
              <a href={href(`/dashboard/cve?id=${cve.id}`)}>{t('threats.details')}</a>
            </>
          )}
        </Held>
      )}
    </PartCard>
  );
}

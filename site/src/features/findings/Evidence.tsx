import type { ReactNode } from 'react';
import type { Finding } from '#shared/contract/findings.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { useEvidenceWords } from '#site/lib/use-evidence-words.ts';
import { DataClasses } from '#site/ui/DataClasses.tsx';
import { Excerpt } from '#site/ui/Excerpt.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Facts } from '#site/ui/Section.tsx';

export function Evidence({ finding: { evidence, happenedAt, createdAt } }: { finding: Finding }): ReactNode {
  const { t, date, time, number, href, can } = usePage();
  const words = useEvidenceWords();
  const { login, site, group, domains = [], accounts, dataClasses, leakTitle, breachDate, cve, cvss } = evidence;
  const { title, facts = [], excerpt, description, highlights } = evidence;
  return (
    <>
      <Facts
        facts={[
          [
            t('cve.fields.id'),
            cve && (can('search') ? <a href={`${href('/dashboard/cve')}?id=${cve}`}>{cve}</a> : cve),
          ],
          [t('cve.fields.cvss'), cvss?.toFixed(1)],
          [t('search.columns.login'), login && <Indicator value={login} />],
          [t('findings.fields.title'), title && defang(title)],
          [t('findings.fields.site'), site && <Indicator value={site} isAddress />],
          [t('findings.fields.group'), group],
          [
            t('search.columns.website'),
            domains.length > 0 && domains.map((domain) => <Indicator key={domain} value={domain} isAddress />),
          ],
          ...facts.map(({ name, value }): [string, string] => [t(name), words.fact(value)]),
          [t('findings.fields.leakTitle'), leakTitle],
          [t('findings.fields.breachDate'), breachDate && date(breachDate)],
          [t('findings.fields.accounts'), accounts && number(accounts)],
          [t('findings.fields.dataClasses'), dataClasses?.length && <DataClasses names={dataClasses} />],
          [t('findings.fields.happenedAt'), date(happenedAt)],
          [t('findings.fields.createdAt'), time(createdAt)],
        ]}
      />
      <Excerpt text={description ?? excerpt} highlights={highlights} />
    </>
  );
}

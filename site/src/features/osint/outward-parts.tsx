import type { ReactNode } from 'react';
import { getCertificatesPart, getDnsPart, getExposurePart, getRdapPart } from '#shared/contract/osint.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Facts, Part } from '#site/ui/Section.tsx';
import { OutwardCard, type PartProps } from './PartCard.tsx';
import { itself, Some, valueList } from './Value.tsx';

/** An MX record has its priority before the host. */
const hostIn = (record: string): string | undefined => /^(?:\d+ )?([\w:-]*[.:][\w.:-]+)$/.exec(record)?.[1];

export function DnsPart({ query }: PartProps): ReactNode {
  const { t } = usePage();
  function shown(type: string, values: string[] | null): ReactNode {
    if (!values) return <Badge tone="medium">{t('osint.resolverFailed')}</Badge>;
    return (
      valueList(values, type === 'TXT' ? undefined : hostIn) ?? <span className="muted">{t('osint.noRecord')}</span>
    );
  }
  return (
    <OutwardCard part="dns" resource={useResource(getDnsPart, { query })}>
      {({ records }) => <Facts facts={records.map(({ type, values }) => [type, shown(type, values)])} />}
    </OutwardCard>
  );
}

export function RdapPart({ query }: PartProps): ReactNode {
  const { t, date, country } = usePage();
  return (
    <OutwardCard part="rdap" resource={useResource(getRdapPart, { query })}>
      {({ network, registeredAt, changedAt, expiresAt, abuseEmail, abusePhone, ...data }) => (
        <Facts
          facts={[
            [t('osint.fields.name'), defang(data.name)],
            [t('osint.fields.range'), defang(network?.range ?? '')],
            [t('osint.fields.holder'), network?.holder],
            [t('osint.fields.country'), network?.country && country(network.country)],
            [t('osint.fields.registrar'), data.registrar],
            [t('osint.fields.registeredAt'), registeredAt && date(registeredAt)],
            [t('osint.fields.changedAt'), changedAt && date(changedAt)],
            [t('osint.fields.expiresAt'), expiresAt && date(expiresAt)],
            [t('osint.fields.status'), data.statuses.join(', ')],
            [t('osint.fields.nameServers'), valueList(data.nameServers, hostIn)],
            [t('osint.fields.abuse'), valueList([abuseEmail, abusePhone].flatMap((each) => each || []))],
            [t('osint.fields.registry'), defang(data.registry)],
          ]}
        />
      )}
    </OutwardCard>
  );
}

export function CertificatesPart({ query }: PartProps): ReactNode {
  const { t, date } = usePage();
  const heading = (name: string, shown: number, total: number): string =>
    t(shown < total ? 'osint.countedPartly' : 'osint.counted', { name, shown, total });
  return (
    <OutwardCard part="certificates" resource={useResource(getCertificatesPart, { query })}>
      {({ certificates, certificateCount, subdomains, subdomainCount, isUnexpiredOnly }) => (
        <>
          {isUnexpiredOnly && <Notice>{t('osint.unexpiredOnly')}</Notice>}
          <Part title={heading(t('osint.fields.subdomains'), subdomains.length, subdomainCount)}>
            {valueList(subdomains, itself)}
          </Part>
          <Part title={heading(t('osint.fields.certificates'), certificates.length, certificateCount)}>
            <Some items={certificates}>
              {(rows) => (
                <DataTable
                  label={t('osint.fields.certificates')}
                  rows={rows}
                  columns={[
                    {
                      header: t('osint.fields.certificateNames'),
                      cell: ({ names }) => <code>{defang(names.join(' '))}</code>,
                    },
                    { header: t('osint.fields.issuer'), cell: ({ issuer }) => issuer },
                    {
                      header: t('osint.fields.valid'),
                      cell: (row) => `${date(row.validFrom)} – ${date(row.validUntil)}`,
                    },
                  ]}
                />
              )}
            </Some>
          </Part>
        </>
      )}
    </OutwardCard>
  );
}

export function ExposurePart({ query }: PartProps): ReactNode {
  const { t } = usePage();
  return (
    <OutwardCard part="exposure" resource={useResource(getExposurePart, { query })}>
      {({ ports, hostnames, tags, cpes, cves }) => (
        <>
          <Facts
            facts={[
              [t('osint.fields.ports'), ports.join(', ') || t('osint.noRecord')],
              [t('osint.fields.hostnames'), valueList(hostnames, hostIn)],
              [t('osint.fields.tags'), tags.join(', ')],
              [t('osint.fields.software'), valueList(cpes)],
              [t('osint.fields.cves'), valueList(cves, itself)],
            ]}
          />
          <p className="hint">{t('osint.exposureCaveat')}</p>
        </>
      )}
    </OutwardCard>
  );
}

import { Radar, Search } from 'lucide-react';
import { type ComponentType, type ReactNode, useContext, useState } from 'react';
import { getProfile, type ProfilePart } from '#shared/contract/osint.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useForm } from '#site/lib/use-form.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { DarkWeb } from './DarkWeb.tsx';
import { CvePart, NewsPart, ThreatsPart } from './held-parts.tsx';
import { MailPart } from './MailPart.tsx';
import { CertificatesPart, DnsPart, ExposurePart, RdapPart } from './outward-parts.tsx';
import type { PartProps } from './PartCard.tsx';
import { OpenProfile, Value } from './Value.tsx';

const components: Record<ProfilePart, ComponentType<PartProps>> = {
  threats: ThreatsPart,
  cve: CvePart,
  news: NewsPart,
  dns: DnsPart,
  mail: MailPart,
  rdap: RdapPart,
  certificates: CertificatesPart,
  exposure: ExposurePart,
};

function Parts({ query }: PartProps): ReactNode {
  const { t } = usePage();
  return (
    <Loaded resource={useResource(getProfile, { query })}>
      {({ indicator: { type, value }, host, isWithheld, parts }) => (
        <>
          <div className="row">
            <Badge>{t(`search.types.${type}.title`)}</Badge>
            <Value value={value} />
            {host && host !== value && (
              <>
                <span className="muted">{t('osint.fields.host')}</span>
                <Value value={host} opens={host} />
              </>
            )}
          </div>
          {isWithheld && <Notice>{t('osint.states.withheld')}</Notice>}
          {host && host !== value && !isWithheld && (
            <p className="hint">{t('osint.hostOnly', { host: defang(host) })}</p>
          )}
          <div className="columns osint-parts">
            {parts.map((part) => {
              const Part = components[part];
              return <Part key={part} query={value} />;
            })}
            <DarkWeb query={value} />
          </div>
        </>
      )}
    </Loaded>
  );
}

export function Profile({ query }: { query?: string }): ReactNode {
  const { t } = usePage();
  const open = useContext(OpenProfile);
  const form = useForm({ query: query ?? '' });
  // The box follows the open profile without being replaced, so that it keeps the focus.
  const [followed, setFollowed] = useState(query);
  if (followed !== query) {
    setFollowed(query);
    form.set({ query: query ?? '' });
  }
  // The page's address takes the server's spelling, which has no secrets.
  const lookUp = async (): Promise<void> => open((await call(getProfile, form.values)).indicator.value);
  return (
    <>
      <Form className="card field-row" onSubmit={() => form.check(getProfile.input, form.values) && form.run(lookUp)}>
        <TextField
          label={t('osint.fields.indicator')}
          type="search"
          autoComplete="off"
          placeholder={t('osint.placeholder')}
          {...form.field('query')}
        />
        <Button type="submit" variant="primary" icon={Search} isPending={form.isPending}>
          {t('osint.submit')}
        </Button>
      </Form>
      {query ? (
        <Parts key={query} query={query} />
      ) : (
        <EmptyState icon={Radar} title={t('osint.start')} text={t('osint.startText')} />
      )}
    </>
  );
}

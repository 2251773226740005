import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResultColumn } from '#shared/catalog/modules.ts';
import type { CredentialResult, TelegramParty } from '#shared/contract/search-results.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Marked } from '#site/ui/Marked.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { PasswordCell } from './PasswordCell.tsx';
import type { Placed } from './workbench.ts';

export interface CellProps extends Placed {
  highlights: string[];
}

const roleTones: Record<CredentialResult['role'], Tone> = {
  'own-system': 'critical',
  elsewhere: 'high',
  customer: 'low',
};

/** What criminals wrote: inert, defanged, and with the matches marked. */
export function Quoted({ text, highlights }: { text: string; highlights: string[] }): ReactNode {
  return <Marked text={defang(text)} highlights={highlights} />;
}

function Summary({
  item,
  highlights,
  heading,
  children,
}: CellProps & { heading: string | null; children?: ReactNode }): ReactNode {
  return (
    <div className="result-summary">
      <span className="inline">
        {heading && (
          <strong>
            <Quoted text={heading} highlights={highlights} />
          </strong>
        )}
        {children}
      </span>
      {'excerpt' in item && item.excerpt && (
        <p>
          <Quoted text={item.excerpt} highlights={highlights} />
        </p>
      )}
      {'files' in item && item.files.length > 0 && (
        <span className="inline hint">
          <Paperclip />
          <span>
            <Marked text={item.files.map(({ name }) => name).join(', ')} highlights={highlights} />
          </span>
        </span>
      )}
    </div>
  );
}

export function Party({ party, highlights }: { party: TelegramParty | null; highlights: string[] }): ReactNode {
  const handle = party?.userName ? `@${party.userName}` : party?.id;
  return (
    <>
      {party?.title && (
        <div>
          <Quoted text={party.title} highlights={highlights} />
        </div>
      )}
      {handle && <code className="muted">{handle}</code>}
    </>
  );
}

/** One for each column that a module's descriptor can name. A result that lacks the field leaves it empty. */
export const cells: Record<ResultColumn, (props: CellProps) => ReactNode> = {
  login: ({ item, highlights }) => 'login' in item && <Indicator value={item.login} highlights={highlights} />,
  password: ({ module, item }) => 'login' in item && <PasswordCell segment={module.segments[0]} credential={item} />,
  site: ({ item, highlights }) =>
    'url' in item && item.url && <Indicator value={item.url} highlights={highlights} isAddress />,
  role: function Role({ item }) {
    const { t } = usePage();
    return 'role' in item && <Badge tone={roleTones[item.role]}>{t(`search.roles.${item.role}`)}</Badge>;
  },
  device: function Device({ item }) {
    const { t } = usePage();
    return 'device' in item && item.device && (item.device.name ?? t('search.device.unnamed'));
  },
  victim: function Victim(props) {
    const { t } = usePage();
    const { item } = props;
    return (
      'victim' in item && (
        <Summary {...props} heading={item.victim}>
          {'isMasked' in item && item.isMasked && <Badge>{t('search.masked')}</Badge>}
        </Summary>
      )
    );
  },
  group: function Claimant({ item }) {
    const { t } = usePage();
    return (
      <>
        {'group' in item && <div>{defang(item.group)}</div>}
        <span className="hint">{t(`search.kinds.${item.kind}`)}</span>
      </>
    );
  },
  website: ({ item, highlights }) =>
    'domains' in item &&
    item.domains.map((domain) => <Indicator key={domain} value={domain} highlights={highlights} isAddress />),
  country: function Country({ item }) {
    const { country } = usePage();
    return (
      'country' in item && (
        <>
          {item.country && <div>{country(item.country)}</div>}
          {item.sector && <span className="hint">{item.sector}</span>}
        </>
      )
    );
  },
  content: function Content(props) {
    const { t } = usePage();
    const { item } = props;
    return (
      'title' in item && (
        <Summary {...props} heading={item.title}>
          {item.victim && <Badge tone="high">{t('search.leakClaim')}</Badge>}
        </Summary>
      )
    );
  },
  channel: ({ item, highlights }) => 'channel' in item && <Party party={item.channel} highlights={highlights} />,
  sender: ({ item, highlights }) => 'sender' in item && <Party party={item.sender} highlights={highlights} />,
  source: ({ item }) => (
    <>
      {'breach' in item && item.breach && <div>{item.breach}</div>}
      <SourceName source={item.source} />
    </>
  ),
  date: function Day({ item }) {
    return usePage().date(item.date);
  },
};

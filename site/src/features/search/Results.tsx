import { Laptop, PanelRightOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CredentialResult, loginRoles } from '#shared/contract/search-results.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { type ResultsProps, ResultTable } from './ResultTable.tsx';
import { useWorkbench } from './workbench.ts';

function DeviceResults({ module, rows, highlights }: ResultsProps & { rows: CredentialResult[] }): ReactNode {
  const { t, date, country } = usePage();
  const { open } = useWorkbench();
  const [item] = rows;
  if (!item) return null;
  const { device } = item;
  const name = device?.name ?? t('search.device.unnamed');
  return (
    <article className="device stack stack-tight" aria-label={name}>
      <div className="row row-between">
        <div className="inline">
          <Laptop />
          <strong>{name}</strong>
          {device?.family && <Badge tone="high">{device.family}</Badge>}
          {device?.ip && <Indicator value={device.ip} highlights={highlights} isAddress />}
          {device?.country && <span>{country(device.country)}</span>}
          <span className="muted">
            {t(device?.isDated ? 'search.device.infectedOn' : 'search.device.importedOn', { date: date(item.date) })}
          </span>
          <SourceName source={item.source} />
        </div>
        <Button variant="quiet" icon={PanelRightOpen} onClick={() => open({ module, item }, highlights)}>
          {t('search.device.open')}
        </Button>
      </div>
      <ResultTable
        {...{ module, highlights }}
        rows={loginRoles.flatMap((role) => rows.filter((row) => row.role === role))}
        columns={['role', 'login', 'password', 'site']}
        canOpen={false}
      />
    </article>
  );
}

export function Results(props: ResultsProps): ReactNode {
  if (!props.module.isByDevice) return <ResultTable {...props} />;
  const logins = props.rows.filter((row) => row.kind === 'credential');
  return [...new Set(logins.map((row) => row.device?.id))].map((id) => (
    <DeviceResults key={id} {...props} rows={logins.filter((row) => row.device?.id === id)} />
  ));
}

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { downloadFile } from '#shared/contract/search.ts';
import type { ResultDetail } from '#shared/contract/search-results.ts';
import { call } from '#site/lib/api.ts';
import { askConsent } from '#site/lib/consent.ts';
import { usePage } from '#site/lib/island.tsx';
import { saveFile } from '#site/lib/save-file.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Part } from '#site/ui/Section.tsx';
import type { Placed } from './workbench.ts';

export function DownloadButton({
  placed: { module, item },
  attachment,
  label,
}: {
  placed: Placed;
  attachment?: number;
  label: string;
}): ReactNode {
  const { can } = usePage();
  const { run, isPending } = useAction();

  async function download(): Promise<void> {
    if (await askConsent('download'))
      saveFile(await call(downloadFile, { segment: module.segments[0], id: item.id, attachment, consent: true }));
  }

  return (
    can('export') && (
      <Button variant="quiet" icon={Download} isPending={isPending} onClick={() => run(download)}>
        {label}
      </Button>
    )
  );
}

export function Attachments({ placed, files }: { placed: Placed; files: ResultDetail['attachments'] }): ReactNode {
  const { t, number } = usePage();
  const numbered = files.map((file, position) => ({ ...file, position }));
  return (
    <Part title={t('search.attachments')}>
      {numbered.map(({ position, name, type, size, gps, download }) => (
        <div key={position} className="attachment">
          <div className="row row-between">
            <span className="inline">
              <code>{name}</code>
              <Badge tone={type === 'executable' ? 'critical' : 'neutral'}>{t(`search.fileTypes.${type}`)}</Badge>
              {size !== null && <span className="hint">{number(Math.ceil(size / 1000))} kB</span>}
            </span>
            {download && (
              <DownloadButton placed={placed} attachment={position} label={t(`search.downloads.${download}`)} />
            )}
          </div>
          {gps && (
            <div className="hint">
              GPS <Indicator value={`${gps.latitude.toFixed(5)}, ${gps.longitude.toFixed(5)}`} />
            </div>
          )}
        </div>
      ))}
    </Part>
  );
}

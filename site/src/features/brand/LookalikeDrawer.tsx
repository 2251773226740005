import { RefreshCw, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { allowName, getLookalike, type LookalikeDetail, recheckLookalike } from '#shared/contract/brand.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { useEvidenceWords } from '#site/lib/use-evidence-words.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { ConfirmDialog, Dialog } from '#site/ui/Dialog.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Part } from '#site/ui/Section.tsx';
import { RiskBadge, Signs } from './badges.tsx';
import { History } from './History.tsx';
import { LastSeen } from './LastSeen.tsx';
import { Takedown } from './Takedown.tsx';

function Actions({ lookalike, onChange }: { lookalike: LookalikeDetail; onChange(): void }): ReactNode {
  const { t, can, href } = usePage();
  const { run, isPending } = useAction();
  const [isAllowing, setAllowing] = useState(false);
  const { id, host, subject, findingId, isIgnored, isSample } = lookalike;
  const canChange = can('brand.manage') && !isIgnored && host !== null;
  return (
    <div className="row">
      {canChange && !isSample && (
        <Button
          icon={RefreshCw}
          isPending={isPending}
          onClick={() => run(() => call(recheckLookalike, { id }).then(onChange))}
        >
          {t('brand.checkNow')}
        </Button>
      )}
      {canChange && (
        <Button icon={ShieldCheck} onClick={() => setAllowing(true)}>
          {t('brand.allowlist.allow')}
        </Button>
      )}
      {findingId && (
        <a className="button button-outline" href={`${href('/dashboard/findings')}?id=${findingId}`}>
          {t('brand.openFinding')}
        </a>
      )}
      {isAllowing && (
        <ConfirmDialog
          title={t('brand.allowlist.allowTitle', { name: defang(subject) })}
          label={t('brand.allowlist.allow')}
          isDestructive={false}
          onClose={() => setAllowing(false)}
          onConfirm={() => call(allowName, { value: subject }).then(onChange)}
        >
          {t('brand.allowlist.allowText')}
        </ConfirmDialog>
      )}
    </div>
  );
}

export function LookalikeDrawer({
  id,
  onChange,
  onClose,
}: {
  id: number;
  onChange(): void;
  onClose(): void;
}): ReactNode {
  const { t } = usePage();
  const words = useEvidenceWords();
  const resource = useResource(getLookalike, { id });
  const [changeCount, setChangeCount] = useState(0);
  function reload(): void {
    resource.reload();
    setChangeCount((count) => count + 1);
    onChange();
  }

  return (
    <Dialog variant="drawer" title={resource.data ? defang(resource.data.subject) : t('brand.title')} onClose={onClose}>
      <Loaded resource={resource}>
        {(lookalike) => (
          <>
            <div className="row">
              <RiskBadge lookalike={lookalike} />
              <Signs lookalike={lookalike} />
              {lookalike.isSample && <Badge tone="info">{t('common.sample')}</Badge>}
            </div>
            {lookalike.isIgnored && <Notice>{t('brand.ignored')}</Notice>}
            {lookalike.dnsState === 'unknown' && <Notice isWarning>{t('brand.unknown')}</Notice>}
            <Actions lookalike={lookalike} onChange={reload} />
            <Part title={t('brand.fields.reasons')}>
              <ul className="brand-reasons">
                {lookalike.reasons.map(({ code, value, points }) => (
                  <li key={code}>
                    <span>{words.reasons({ reasons: [{ code, value }] })}</span>
                    <span className="muted">{points > 0 ? `+${points}` : `−${-points}`}</span>
                  </li>
                ))}
              </ul>
            </Part>
            <LastSeen lookalike={lookalike} />
            <Takedown lookalike={lookalike} onChange={reload} />
            <History key={changeCount} id={id} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

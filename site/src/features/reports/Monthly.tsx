import type { ReactNode } from 'react';
import { getMonthlyReport, switchMonthlyReport } from '#shared/contract/reports.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { Loaded } from '#site/ui/Loaded.tsx';
import { SwitchedOff } from '#site/ui/SwitchedOff.tsx';
import { Switch } from '#site/ui/Toggle.tsx';

export function Monthly(): ReactNode {
  const { t, can } = usePage();
  const monthly = useResource(getMonthlyReport, {});
  const { run } = useAction();
  const change = (isOn: boolean): Promise<void> => run(() => call(switchMonthlyReport, { isOn }).then(monthly.reload));
  return (
    <Loaded resource={monthly}>
      {({ isOn, recipients, canSendMail }) => (
        <div className="card stack stack-tight">
          {can('organisation.manage') && (
            <Switch checked={isOn} onChange={change}>
              {t('reports.monthly.switch')}
            </Switch>
          )}
          <p className="muted">{isOn ? t('reports.monthly.on', { count: recipients }) : t('reports.monthly.off')}</p>
          {isOn && !canSendMail && <SwitchedOff at="mail">{t('reports.monthly.noMail')}</SwitchedOff>}
        </div>
      )}
    </Loaded>
  );
}

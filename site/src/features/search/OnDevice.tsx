import type { ReactNode } from 'react';
import type { SearchModule } from '#shared/catalog/modules.ts';
import { loginRoles, type ResultDetail } from '#shared/contract/search-results.ts';
import { usePage } from '#site/lib/island.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Part } from '#site/ui/Section.tsx';
import { ResultTable } from './ResultTable.tsx';

export function OnDevice({
  module,
  found,
}: {
  module: SearchModule;
  found: NonNullable<ResultDetail['onDevice']>;
}): ReactNode {
  const { t } = usePage();
  const { logins, otherLogins, cookieHosts, otherCookieHosts } = found;
  return (
    <>
      {loginRoles.map((role) => {
        const rows = logins.filter((login) => login.role === role);
        return (
          rows.length > 0 && (
            <Part key={role} title={t(`search.roles.${role}`)}>
              <ResultTable
                module={module}
                rows={rows}
                highlights={[]}
                columns={['login', 'password', 'site']}
                canOpen={false}
              />
            </Part>
          )
        );
      })}
      {cookieHosts.length > 0 && (
        <Part title={t('search.device.cookies')}>
          <p className="hint">{t('search.device.cookiesText')}</p>
          <div className="inline">
            {cookieHosts.map((host) => (
              <Indicator key={host} value={host} isAddress />
            ))}
          </div>
        </Part>
      )}
      <p className="muted">{t('search.device.others', { logins: otherLogins, hosts: otherCookieHosts })}</p>
    </>
  );
}

import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { unmask } from '#shared/contract/search.ts';
import type { CredentialResult } from '#shared/contract/search-results.ts';
import { call } from '#site/lib/api.ts';
import { askConsent } from '#site/lib/consent.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { IconButton } from '#site/ui/Button.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';

interface PasswordCellProps {
  segment: string;
  credential: CredentialResult;
}

/** An unmasked password lives in this cell alone, and goes when it is hidden or the page turns. */
export function PasswordCell({ segment, credential }: PasswordCellProps): ReactNode {
  const { t, can } = usePage();
  const { run } = useAction();
  const [password, setPassword] = useState<string>();
  const { id, login, secretKind, isCustomer } = credential;

  async function reveal(): Promise<void> {
    const consent = await askConsent('unmask', login);
    if (consent) setPassword((await call(unmask, { segment, id, reason: consent.reason, consent: true })).password);
  }

  if (secretKind === 'none') return <span className="muted">{t('search.noPassword')}</span>;
  return (
    <span className="inline">
      {password === undefined ? <code>{credential.password}</code> : <Indicator value={password} />}
      {secretKind !== 'plaintext' && <Badge>{secretKind}</Badge>}
      {isCustomer && !credential.device && <Badge>{t('search.customer')}</Badge>}
      {can('unmask') && !isCustomer && (
        <IconButton
          icon={password === undefined ? Eye : EyeOff}
          label={t(password === undefined ? 'search.unmask' : 'search.mask')}
          onClick={() => (password === undefined ? run(reveal) : setPassword(undefined))}
        />
      )}
    </span>
  );
}

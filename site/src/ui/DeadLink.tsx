import { Link2Off } from 'lucide-react';
import type { ReactNode } from 'react';
import { CallError } from '#shared/client/client.ts';
import { usePage } from '#site/lib/island.tsx';
import { EmptyState } from './Notice.tsx';

export const isDeadLink = (error: unknown): boolean => error instanceof CallError && [403, 422].includes(error.status);

export function DeadLink({ title, text }: { title: string; text: string }): ReactNode {
  const { t, href } = usePage();
  const signIn = (
    <a className="button button-outline" href={href('/login')}>
      {t('auth.signIn')}
    </a>
  );
  return <EmptyState icon={Link2Off} title={title} text={text} action={signIn} />;
}

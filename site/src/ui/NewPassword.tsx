import type { ReactNode } from 'react';
import type { Problems } from '#shared/contract/check-input.ts';
import { usePage } from '#site/lib/island.tsx';
import { TextField } from './Field.tsx';

type Bind = (name: 'password' | 'confirmation') => { value: string; error?: string; onChange(value: string): void };

export function mismatchIn({ password, confirmation }: { password: string; confirmation: string }): Problems {
  return password === confirmation ? {} : { confirmation: [{ key: 'validation.passwordMismatch' }] };
}

export function NewPassword({ field, label }: { field: Bind; label?: string }): ReactNode {
  const { t } = usePage();
  return (
    <div className="columns">
      <TextField
        label={label ?? t('auth.password')}
        hint={t('auth.passwordHint')}
        type="password"
        autoComplete="new-password"
        {...field('password')}
      />
      <TextField
        label={t('auth.confirmation')}
        type="password"
        autoComplete="new-password"
        {...field('confirmation')}
      />
    </div>
  );
}

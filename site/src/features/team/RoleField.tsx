import type { ReactNode } from 'react';
import { type AssignableRole, rolesManagedBy } from '#shared/catalog/permissions.ts';
import { usePage } from '#site/lib/island.tsx';
import { SelectField } from '#site/ui/Field.tsx';

export function RoleField({
  label,
  value,
  onChange,
}: {
  label?: string;
  value: AssignableRole;
  onChange(role: AssignableRole): void;
}): ReactNode {
  const { t, session } = usePage();
  const options = rolesManagedBy(session?.user.role ?? 'viewer').map((role) => ({
    value: role,
    label: t(`team.roles.${role}`),
  }));
  return (
    <SelectField<AssignableRole>
      label={label ?? t('team.role')}
      hint={t(`team.roleHints.${value}`)}
      {...{ value, onChange, options }}
    />
  );
}

export const roles = ['owner', 'admin', 'editor', 'viewer'] as const;
export type Role = (typeof roles)[number];

export const permissions = [
  'search',
  'unmask',
  'export',
  'findings.view',
  'findings.update',
  'organisation.manage',
  'activity.view',
] as const;
export type Permission = (typeof permissions)[number];

const viewer: Permission[] = ['search', 'findings.view'];
const editor: Permission[] = [...viewer, 'export', 'findings.update'];

export const rolePresets: Record<Role, readonly Permission[]> = {
  owner: permissions,
  admin: permissions,
  editor,
  viewer,
};

/** Who may call an endpoint or open a page. A permission implies being signed in. */
export type Access = 'public' | 'member' | 'operator' | Permission;

export function isAllowed(user: { isOperator: boolean; permissions: readonly Permission[] }, access: Access): boolean {
  if (access === 'public' || access === 'member') return true;
  return access === 'operator' ? user.isOperator : user.permissions.includes(access);
}

export const roles = ['owner', 'admin', 'editor', 'viewer'] as const;
export type Role = (typeof roles)[number];

/** Ownership is only ever transferred. */
export const assignableRoles = ['admin', 'editor', 'viewer'] as const;
export type AssignableRole = (typeof assignableRoles)[number];

export const permissions = [
  'search',
  'unmask',
  'export',
  'findings.view',
  'findings.update',
  'incidents.manage',
  'breach-alert.manage',
  'patrol.manage',
  'assets.manage',
  'brand.manage',
  'suppliers.manage',
  'organisation.manage',
  'team.manage',
  'keys.manage',
  'subscription.view',
  'activity.view',
] as const;
export type Permission = (typeof permissions)[number];

const viewer: Permission[] = ['search', 'findings.view'];
const editor: Permission[] = [
  ...viewer,
  'export',
  'findings.update',
  'incidents.manage',
  'breach-alert.manage',
  'patrol.manage',
  'assets.manage',
  'brand.manage',
  'suppliers.manage',
];

export const rolePresets: Record<Role, readonly Permission[]> = {
  owner: permissions,
  admin: permissions,
  editor,
  viewer,
};

export const notifications = ['findings', 'deadlines', 'reports', 'subscription'] as const;
export type Notification = (typeof notifications)[number];

export const notificationPresets: Record<Role, readonly Notification[]> = {
  owner: notifications,
  admin: notifications,
  editor: [],
  viewer: [],
};

/**
 * Who may call an endpoint or open a page. `account` is anyone who is signed in, even before they have set up
 * a second factor that their organisation requires; all the levels after it need that too.
 */
export type Access = 'public' | 'account' | 'member' | 'owner' | 'operator' | Permission;

interface Holder {
  role: Role;
  isOperator: boolean;
  permissions: readonly Permission[];
}

export function isAllowed(user: Holder, access: Access): boolean {
  if (access === 'public' || access === 'account' || access === 'member') return true;
  if (access === 'owner') return user.role === 'owner';
  return access === 'operator' ? user.isOperator : user.permissions.includes(access);
}

/** The owner manages admins; whoever else manages the team manages editors and viewers. */
export function rolesManagedBy(role: Role): readonly AssignableRole[] {
  return role === 'owner' ? assignableRoles : ['editor', 'viewer'];
}

/** The key of a permission's name. A dot in it would nest. */
export const permissionMessage = (permission: string): string => `team.permissionNames.${permission.replace('.', '-')}`;

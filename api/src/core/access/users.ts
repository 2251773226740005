import { UniqueConstraintError } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { ANY_ORGANISATION, column, organisationTable, type Row } from '#platform/db/table.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import {
  type Notification,
  notificationPresets,
  type Permission,
  type Role,
  rolePresets,
} from '#shared/catalog/permissions.ts';
import { invalidField } from '../refusal.ts';

interface UserFields {
  id: number;
  organisationId: number;
  email: string;
  name: string;
  /** Null until an invitation is accepted. */
  passwordHash: string | null;
  role: Role;
  state: 'active' | 'deactivated' | 'invited';
  /** Null follows the role. */
  permissions: Permission[] | null;
  notifications: Notification[] | null;
  /** Encrypted. It is in force once a code has confirmed it, and so set `totpStep`. */
  totpKey: Uint8Array | null;
  /** The period of the last code that was accepted. */
  totpStep: number | null;
  isOperator: boolean;
  locale: Locale;
  failedSignIns: number;
  blockedUntil: Date | null;
  createdAt: Date;
}
export type User = Row<UserFields, 'isOperator' | 'failedSignIns'>;

export const users = organisationTable<User>('users', {
  id: column.id(),
  email: column.text(),
  name: column.text(),
  passwordHash: column.text(),
  role: column.text(),
  state: column.text(),
  permissions: column.json(),
  notifications: column.json(),
  totpKey: column.bytes(),
  totpStep: column.number(),
  isOperator: column.flag(),
  locale: column.text(),
  failedSignIns: column.counter(),
  blockedUntil: column.time(),
  createdAt: column.createdAt(),
});

export type NewUser = Pick<UserFields, 'organisationId' | 'email' | 'name' | 'passwordHash' | 'role' | 'locale'> & {
  isOperator?: boolean;
};

/** An invitation that has run out no longer holds its address. An invited owner's does: no organisation is left without one. */
function isLapsedInvitation(): Sql {
  return sql`state = 'invited' AND role <> 'owner' AND NOT EXISTS (
    SELECT 1 FROM one_time_secrets WHERE user_id = users.id AND purpose = 'invitation' AND expires_at > ${Date.now()})`;
}

/** Those of these addresses that have an account, in any organisation. */
export async function registeredAmong(db: Database, emails: string[]): Promise<string[]> {
  const rows = await db.select<{ email: string }>(
    sql`SELECT email FROM users WHERE email IN (${emails}) AND NOT (${isLapsedInvitation()})`,
  );
  return rows.map((row) => row.email);
}

export async function createUser(db: Database, user: NewUser): Promise<User> {
  const [lapsed] = await db.select<{ id: number }>(
    sql`SELECT id FROM users WHERE email = ${user.email} AND ${isLapsedInvitation()}`,
  );
  if (lapsed) await db.execute(sql`DELETE FROM users WHERE id = ${lapsed.id}`);
  try {
    return await users(db).create({ ...user, state: user.passwordHash ? 'active' : 'invited' });
  } catch (error) {
    throw error instanceof UniqueConstraintError ? invalidField('email', 'validation.emailTaken') : error;
  }
}

export function findUserByEmail(db: Database, email: string): Promise<User | null> {
  return users(db).findOne({ where: { email, organisationId: ANY_ORGANISATION } });
}

export const nameOf = ({ name, email }: User): string => name || email;
export const permissionsOf = (user: User): Permission[] => [...(user.permissions ?? rolePresets[user.role])];
export const notificationsOf = (user: User): Notification[] => [
  ...(user.notifications ?? notificationPresets[user.role]),
];
export const hasTwoFactor = (user: User): boolean => typeof user.totpStep === 'number';
export const blockedUntil = (user: User): Date | null =>
  user.blockedUntil && user.blockedUntil > new Date() ? user.blockedUntil : null;

const neededToBeTold: Record<Notification, Permission[]> = {
  findings: ['findings.view'],
  deadlines: ['findings.view'],
  reports: ['findings.view', 'export'],
  subscription: ['subscription.view'],
};

/** Nobody is mailed what they could not see in the dashboard. */
export const wantsToBeTold = (user: User, of: Notification): boolean =>
  user.state === 'active' &&
  notificationsOf(user).includes(of) &&
  neededToBeTold[of].every((needed) => permissionsOf(user).includes(needed));

export async function usersToNotify(db: Database, organisationId: number, of: Notification): Promise<User[]> {
  const members = await users(db).findAll({ where: { organisationId }, order: ['id'] });
  return members.filter((user) => wantsToBeTold(user, of));
}

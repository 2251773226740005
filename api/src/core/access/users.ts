import { UniqueConstraintError } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { Role } from '#shared/catalog/permissions.ts';
import { invalidField } from '../refusal.ts';

interface UserFields {
  id: number;
  organisationId: number;
  email: string;
  name: string;
  passwordHash: string;
  role: Role;
  state: 'active' | 'deactivated';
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
  isOperator: column.flag(),
  locale: column.text(),
  failedSignIns: column.counter(),
  blockedUntil: column.time(),
  createdAt: column.createdAt(),
});

export type NewUser = Pick<UserFields, 'organisationId' | 'email' | 'name' | 'passwordHash' | 'role' | 'locale'> & {
  isOperator?: boolean;
};

export async function createUser(db: Database, user: NewUser): Promise<User> {
  try {
    return await users(db).create({ ...user, state: 'active' });
  } catch (error) {
    throw error instanceof UniqueConstraintError ? invalidField('email', 'validation.emailTaken') : error;
  }
}

import { randomBytes } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { Op } from 'sequelize';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { oneTimeSecrets } from './one-time-secrets.ts';
import { type User, users } from './users.ts';

const RECOVERY_CODES = 10;
const purpose = 'recovery-code';

const generatorFor = (key: string, label = ''): TOTP =>
  new TOTP({ issuer: 'Ronda', label, secret: Secret.fromBase32(key) });
const recoveryHash = ({ vault }: Context, user: User, code: string): string =>
  vault.lastingDigest(purpose, `${user.id}:${code.toLowerCase().replace(/[\s-]/g, '')}`);

/** The key is stored, but is not in force until `takeAuthenticatorCode` has accepted a code from it. */
export async function issueAuthenticatorKey({ vault }: Context, user: User): Promise<{ key: string; uri: string }> {
  const key = new Secret({ size: 20 }).base32;
  await user.update({ totpKey: vault.seal(key), totpStep: null });
  return { key, uri: generatorFor(key, user.email).toString() };
}

/** A code is good for one period either side of now, and only if it is later than the last one used. */
export async function takeAuthenticatorCode(
  { db, vault }: Context,
  { id, organisationId, totpKey }: User,
  code: string,
): Promise<boolean> {
  const [token, timestamp] = [code.replace(/\s/g, ''), Date.now()];
  if (!totpKey || !/^\d{6}$/.test(token)) return false;
  const generator = generatorFor(vault.open(totpKey));
  const drift = generator.validate({ token, timestamp, window: 1 });
  if (drift === null) return false;
  const totpStep = generator.counter({ timestamp }) + drift;
  const isUnused = [{ totpStep: null }, { totpStep: { [Op.lt]: totpStep } }];
  const [taken] = await users(db).update({ totpStep }, { where: { id, organisationId, [Op.or]: isUnused } });
  return taken === 1;
}

export async function takeRecoveryCode(context: Context, user: User, code: string): Promise<boolean> {
  return (
    (await oneTimeSecrets(context.db).destroy({
      where: { userId: user.id, purpose, hash: recoveryHash(context, user, code) },
    })) === 1
  );
}

export function issueRecoveryCodes(context: Context, user: User): Promise<string[]> {
  const { db } = context;
  const codes = Array.from({ length: RECOVERY_CODES }, () =>
    randomBytes(6)
      .toString('hex')
      .replace(/(.{4})(?!$)/g, '$1-'),
  );
  return db.transaction(async () => {
    await oneTimeSecrets(db).destroy({ where: { userId: user.id, purpose } });
    await oneTimeSecrets(db).bulkCreate(
      codes.map((code) => ({ userId: user.id, purpose, hash: recoveryHash(context, user, code) })),
    );
    return codes;
  });
}

export function countRecoveryCodes(db: Database, user: User): Promise<number> {
  return oneTimeSecrets(db).count({ where: { userId: user.id, purpose } });
}

export function removeTwoFactor(db: Database, user: User): Promise<void> {
  return db.transaction(async () => {
    await user.update({ totpKey: null, totpStep: null });
    await oneTimeSecrets(db).destroy({ where: { userId: user.id, purpose } });
  });
}

import mysql from 'mysql2/promise';
import { expect, test } from 'vitest';
import { randomToken } from '#platform/crypto/tokens.ts';
import { createEmptyDatabase } from '#test/mysql-databases.ts';
import { Database } from './database.ts';
import { mysqlDialect } from './mysql.ts';
import { sql } from './sql.ts';

test('an account with a password signs in over plain TCP on loopback', async () => {
  const url = new URL(await createEmptyDatabase(process.env.RONDA_TEST_MYSQL_URL));
  const password = `${randomToken(9)}@/#`;
  const root = await mysql.createConnection({ uri: url.href });
  await root.query("CREATE USER 'with_password'@'%' IDENTIFIED BY ?", [password]);
  await root.query("GRANT ALL ON ??.* TO 'with_password'@'%'", [url.pathname.slice(1)]);
  await root.end();

  const db = new Database(
    mysqlDialect(`mysql://with_password:${encodeURIComponent(password)}@${url.host}${url.pathname}`),
  );
  expect(await db.select(sql`SELECT CURRENT_USER() AS name`).finally(() => db.close())).toEqual([
    { name: 'with_password@%' },
  ]);
});

test.each([
  ['db.example.com/ronda', false],
  ['127.0.0.1.example.com/ronda', false],
  ['db.example.com/ronda?allowPublicKeyRetrieval=true', true],
])("at %s the server's own key is trusted: %s", (place, isTrusted) => {
  expect(mysqlDialect(`mysql://a:b@${place}`).sequelizeOptions.dialectOptions.allowPublicKeyRetrieval).toBe(isTrusted);
});

import { execFileSync } from 'node:child_process';
import { createReadStream } from 'node:fs';
import path from 'node:path';
import mysql from 'mysql2/promise';
import { cacheDir, findProgram, installFromCondaForge, once } from '../bin/launcher/system.mjs';

async function program(name, condaPackage) {
  const onPath = findProgram(name);
  if (onPath) return onPath;
  const prefix = path.join(cacheDir, condaPackage);
  await once({ stampFile: path.join(prefix, '.ready'), stamp: condaPackage, lock: `${prefix}.lock` }, () =>
    installFromCondaForge(condaPackage, prefix),
  );
  return path.join(prefix, 'bin', name);
}

const [sqlite3, rg] = [await program('sqlite3', 'sqlite'), await program('rg', 'ripgrep')];

/** SQLite's own loader, on rows that are already parsed and are not encrypted. Returns the number that it kept. */
export function sqliteImport(databasePath, tablePath) {
  const input = `PRAGMA journal_mode = WAL;
PRAGMA cache_size = -262144;
CREATE TABLE credentials (email TEXT, domain TEXT, password TEXT, UNIQUE (email, password) ON CONFLICT IGNORE);
CREATE INDEX by_domain ON credentials (domain);
CREATE INDEX by_password ON credentials (password);
.mode tabs
.import "${tablePath}" credentials
SELECT MAX(rowid) FROM credentials;
`;
  return Number(execFileSync(sqlite3, ['-bail', databasePath], { input, encoding: 'utf8' }).trim().split('\n').at(-1));
}

/** MySQL's own loader, on the same rows and with the same indexes. Resolves to the number that it kept. */
export async function loadData(uri, tablePath) {
  const connection = await mysql.createConnection({ uri, infileStreamFactory: () => createReadStream(tablePath) });
  try {
    await connection.query(`
      CREATE TABLE credentials (
        email VARCHAR(254) NOT NULL, domain VARCHAR(253) NOT NULL, password VARCHAR(255) NOT NULL,
        id BIGINT PRIMARY KEY AUTO_INCREMENT, UNIQUE (email, password), INDEX (domain), INDEX (password)
      ) CHARSET utf8mb4 COLLATE utf8mb4_bin`);
    const [{ affectedRows }] = await connection.query(
      "LOAD DATA LOCAL INFILE 'table.tsv' IGNORE INTO TABLE credentials (email, domain, password)",
    );
    return affectedRows;
  } finally {
    await connection.end();
  }
}

export function ripgrep(text, listPath) {
  return execFileSync(rg, ['--fixed-strings', text, listPath], { maxBuffer: 2 ** 30 });
}

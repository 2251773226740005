// Preloaded into a command, this sends it SIGKILL just before its nth statement that matches a pattern.
import { StatementSync } from 'node:sqlite';
import mysql from 'mysql2';

const pattern = new RegExp(process.env.KILL_AT);
let left = Number(process.env.KILL_AT_NTH);

function watch(prototype, method, textOf) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    if (pattern.test(textOf(this, args[0])) && --left === 0) process.kill(process.pid, 'SIGKILL');
    return original.apply(this, args);
  };
}

for (const method of ['run', 'all']) watch(StatementSync.prototype, method, (statement) => statement.sourceSQL);
for (const method of ['query', 'execute'])
  watch(mysql.Connection.prototype, method, (_connection, query) => query.sql ?? query);

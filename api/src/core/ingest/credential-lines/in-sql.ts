import { type Edit, edited } from '#shared/indicators/secrets.ts';
import type { Credential } from '../../intel/credential.ts';
import type { Finder } from './found.ts';
import { type ColumnKind, tableColumnKind } from './header.ts';
import { type Cell, takeRow } from './table-row.ts';

const STATEMENT =
  /^(?:(?:INSERT|REPLACE)(?: IGNORE)? INTO|(CREATE) TABLE(?: IF NOT EXISTS)?) ([^\s(]{1,130})\s{0,9}(?:\(([^;]{1,4000}?)\)\s{0,9}(?=VALUES|ENGINE|;))?/i;
const SQL_TOKEN =
  /'([^'\\\n]*(?:(?:\\.|'')[^'\\\n]*){0,999})'?|"([^"\\\n]*(?:\\.[^"\\\n]*){0,999})"?|[()]|[^\s(),'"]+/g;

function columnsIn(list: string): ColumnKind[] {
  const names = list.replace(/\([^()]*\)/g, '').split(',');
  return names.map((name) => tableColumnKind(/\w+/.exec(name)?.[0] ?? ''));
}

function takeTuples(sql: string, columns: ColumnKind[], found: Credential[]): string {
  const edits: Edit[] = [];
  let cells: Cell[] = [];
  let depth = 0;
  for (const { index, 0: token, 1: single, 2: double } of sql.matchAll(SQL_TOKEN)) {
    const quoted = single ?? double;
    if (token === '(') {
      if (depth++ === 0) cells = [];
    } else if (token === ')') {
      if (depth === 1) edits.push(...takeRow(cells, columns, found, cells.length === columns.length));
      depth = Math.max(0, depth - 1);
    } else if (depth === 1 && cells.length < 500) {
      const start = quoted === undefined ? index : index + 1;
      // Anything unquoted but a number is a placeholder, a function or NULL.
      const text = quoted?.replace(/\\(.)|'(')/g, '$1$2') ?? (/^\d+$/.test(token) ? token : '');
      cells.push({ start, end: start + (quoted ?? token).length, text });
    } else if (depth === 0 && token.includes(';')) columns = [];
  }
  return edited(sql, edits);
}

/** The tuples of SQL, whose columns the statement names, or an earlier CREATE TABLE. */
export const takeSql: Finder = (text, found) => {
  const tables = new Map<string, ColumnKind[]>();
  return text
    .split(/\b(?=(?:INSERT|REPLACE)(?: IGNORE)? INTO |CREATE TABLE )/i)
    .map((sql) => {
      const [head = '', isCreate, name = '', list] = STATEMENT.exec(sql) ?? [];
      if (!head) return sql.replace(/^[ \t]{0,9}\(.*/gm, (tuples) => takeTuples(tuples, [], found));
      const columns = list ? columnsIn(list) : (tables.get(name) ?? []);
      if (isCreate) tables.set(name, columns);
      return head + takeTuples(sql.slice(head.length), isCreate ? [] : columns, found);
    })
    .join('');
};

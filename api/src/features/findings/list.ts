import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import { matching } from '#core/findings/filter.ts';
import { type Finding, findings, mostSevere, rankOf } from '#core/findings/findings.ts';
import { newestFirst, type Page, readCursor, toPage } from '#core/paging.ts';
import type { Context } from '#platform/context.ts';
import type { listFindings } from '#shared/contract/findings.ts';

export async function pageOfFindings(
  context: Context,
  member: Member,
  input: z.output<typeof listFindings.input>,
): Promise<Page<Finding>> {
  const { db } = context;
  const where = await matching(context, member, input);
  if (input.order === 'newest' || input.severity) return newestFirst(findings(db), where, input);
  const [rank = 0, id = 0] = readCursor(input.cursor, 2, 'ASC');
  const rows = await mostSevere(db, where, input.limit + 1, { rank, id });
  return toPage(rows, input.limit, await findings(db).count({ where }), (row) => [rankOf(row), row.id]);
}

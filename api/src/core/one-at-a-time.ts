import type { Context } from '#platform/context.ts';
import { refuse } from './refusal.ts';

/** Refuses slow work while any process is already doing the same. */
export async function oneAtATime<Result>(
  { leases }: Context,
  what: unknown,
  work: () => Promise<Result>,
): Promise<Result> {
  await using lease = await leases.take(what);
  if (!lease) throw refuse(409, 'in_queue');
  return await work();
}

import { digest } from '#platform/crypto/tokens.ts';
import { refuse } from './refusal.ts';

const running = new Set<string>();

/** Refuses slow work while this process is already doing the same. */
export async function oneAtATime<Result>(what: unknown, work: () => Promise<Result>): Promise<Result> {
  const key = digest(what);
  if (running.has(key)) throw refuse(409, 'in_queue');
  running.add(key);
  try {
    return await work();
  } finally {
    running.delete(key);
  }
}

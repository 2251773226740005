import { Refusal, refuse } from '#core/refusal.ts';
import { type SignOnProblem, signOnProblems } from '#shared/catalog/single-sign-on.ts';

export const failed = (problem: SignOnProblem): Refusal => refuse(403, problem);

/** Any other failure is thrown on. */
export function problemIn(error: unknown): SignOnProblem {
  const problem = signOnProblems.find((code) => error instanceof Refusal && error.code === code);
  if (!problem) throw error;
  return problem;
}

import type { z } from 'zod';
import { invalidField, Refusal } from '#core/refusal.ts';
import { endOfDay, startOfDay } from '#platform/days.ts';
import { checkInput } from '#shared/contract/check-input.ts';
import { dateRangeProblem } from '#shared/contract/fields.ts';

/** Parses input, or refuses it with every field's messages. */
export function validate<Schema extends z.ZodObject>(schema: Schema, input: object): z.output<Schema> {
  const result = checkInput(schema, input);
  if (result.problems) throw new Refusal(422, 'invalid_input', { fields: result.problems });
  return result.data;
}

export function validateDateRange(range: { from?: string; to?: string }): void {
  const problem = dateRangeProblem(range);
  if (problem) throw invalidField('from', problem);
}

/** Both ends are included. */
export interface Period {
  from: Date;
  to: Date;
}

/** The times that a range of days covers in a zone, if one was given. */
export function periodOf({ from, to }: { from?: string; to?: string }, timeZone: string): Period | undefined {
  validateDateRange({ from, to });
  return from && to ? { from: startOfDay(from, timeZone), to: endOfDay(to, timeZone) } : undefined;
}

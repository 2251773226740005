import { useState } from 'react';
import type * as z from 'zod';
import { CallError } from '#shared/client/client.ts';
import { checkInput, type Problems } from '#shared/contract/check-input.ts';
import { failureMessage } from './failure-message.ts';
import { usePage } from './island.tsx';
import { hideSnackbar, showSnackbar } from './snackbar.ts';

const LEFT_EMPTY = [
  'validation.required',
  'validation.emailRequired',
  'validation.atLeastOne',
  'validation.fileRequired',
  'validation.importRequired',
  'validation.usersEmpty',
];

export interface Action {
  isPending: boolean;
  /** The first message for each field. */
  errors: Record<string, string | undefined>;
  /** Checks a form before it is sent, and shows what is wrong. `more` adds rules that only the form knows. */
  check(schema: z.ZodObject, values: object, more?: Problems): boolean;
  /** A failure goes to the snackbar and to the fields that it names. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const { t } = usePage();
  const [isPending, setPending] = useState(false);
  const [errors, setErrors] = useState<Action['errors']>({});

  function check(schema: z.ZodObject, values: object, more: Problems = {}): boolean {
    const problems = Object.entries({ ...more, ...checkInput(schema, values).problems });
    setErrors(Object.fromEntries(problems.map(([field, [first]]) => [field, first && t(first.key, first.values)])));
    if (problems.some(([, [first]]) => LEFT_EMPTY.includes(first?.key ?? '')))
      showSnackbar(t('validation.formNotFilled'));
    else hideSnackbar();
    return problems.length === 0;
  }

  async function run(work: () => Promise<unknown>): Promise<void> {
    setPending(true);
    setErrors({});
    try {
      await work();
    } catch (error) {
      const fields = (error instanceof CallError && error.data?.errors) || {};
      setErrors(Object.fromEntries(Object.entries(fields).map(([field, messages]) => [field, messages[0]])));
      showSnackbar(failureMessage(error, t));
    } finally {
      setPending(false);
    }
  }

  return { isPending, errors, check, run };
}

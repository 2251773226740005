import { useState } from 'react';
import { type Action, useAction } from './use-action.ts';

export interface FormState<Values> extends Action {
  values: Values;
  set(changes: Partial<Values>): void;
  /** The props that tie a field to one value and its error. */
  field<Name extends keyof Values & string>(
    name: Name,
  ): { value: Values[Name]; error?: string; onChange(value: Values[Name]): void };
}

export function useForm<Values extends object>(initial: Values): FormState<Values> {
  const action = useAction();
  const [values, setValues] = useState(initial);
  const set = (changes: Partial<Values>): void => setValues((earlier) => ({ ...earlier, ...changes }));
  return {
    ...action,
    values,
    set,
    field: (name) => ({
      value: values[name],
      error: action.errors[name],
      onChange: (value) => setValues((earlier) => ({ ...earlier, [name]: value })),
    }),
  };
}

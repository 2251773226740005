import { Field } from '@ark-ui/react/field';
import { type ReactNode, useEffect, useId, useState } from 'react';
import { suggestCves } from '#shared/contract/cve.ts';
import { call } from '#site/lib/api.ts';

const PAUSE_IN_TYPING = 200;

interface SuggestFieldProps {
  label: string;
  placeholder?: string;
  field: 'name' | 'vendor' | 'product';
  /** Narrows the products. */
  vendor?: string;
  value: string;
  error?: string;
  onChange(value: string): void;
}

export function SuggestField({
  label,
  placeholder,
  field,
  vendor,
  value,
  error,
  onChange,
}: SuggestFieldProps): ReactNode {
  const listId = useId();
  const [suggestions, setSuggestions] = useState<string[]>([]);
  const [hasFocus, setFocus] = useState(false);

  useEffect(() => {
    if (!hasFocus) return;
    let isCurrent = true;
    const show = (items: string[]): void => void (isCurrent && setSuggestions(items));
    // The field works without suggestions, so a failure is not worth a message.
    const ask = (): Promise<void> =>
      call(suggestCves, { field, text: value, vendor }).then(
        ({ items }) => show(items),
        () => show([]),
      );
    const timer = setTimeout(ask, PAUSE_IN_TYPING);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [field, value, vendor, hasFocus]);

  return (
    <Field.Root className="field" invalid={Boolean(error)}>
      <Field.Label>{label}</Field.Label>
      <Field.Input
        {...{ value, placeholder }}
        list={listId}
        autoComplete="off"
        spellCheck={false}
        onFocus={() => setFocus(true)}
        onBlur={() => setFocus(false)}
        onChange={(event) => onChange(event.target.value)}
      />
      <datalist id={listId}>
        {suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      <Field.ErrorText className="field-error">{error}</Field.ErrorText>
    </Field.Root>
  );
}

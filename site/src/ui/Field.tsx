import { Field } from '@ark-ui/react/field';
import type { ComponentProps, ReactNode } from 'react';

interface Labelled {
  label: string;
  hint?: string;
  error?: string;
}

interface Editable<Value = string> extends Labelled {
  value: Value;
  onChange(value: Value): void;
}

/** The line under a field takes room only when there is a hint or an error to show. */
function Frame({ label, hint, error, children }: Labelled & { children: ReactNode }): ReactNode {
  return (
    <Field.Root className="field" invalid={Boolean(error)}>
      <Field.Label>{label}</Field.Label>
      {children}
      {hint && !error && <Field.HelperText className="hint">{hint}</Field.HelperText>}
      <Field.ErrorText className="field-error">{error}</Field.ErrorText>
    </Field.Root>
  );
}

type InputProps = Pick<
  ComponentProps<'input'>,
  'type' | 'placeholder' | 'autoComplete' | 'name' | 'autoFocus' | 'inputMode'
>;

export function TextField({ label, hint, error, onChange, ...input }: Editable & InputProps): ReactNode {
  return (
    <Frame {...{ label, hint, error }}>
      <Field.Input {...input} spellCheck={false} onChange={(event) => onChange(event.target.value)} />
    </Frame>
  );
}

export function TextArea({ value, onChange, placeholder, ...frame }: Editable & { placeholder?: string }): ReactNode {
  return (
    <Frame {...frame}>
      <Field.Textarea
        rows={3}
        {...{ value, placeholder }}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
      />
    </Frame>
  );
}

interface Option<Value> {
  value: Value;
  label: string;
  /** Options with the same group are shown under it. */
  group?: string;
}

export function SelectField<Value extends string>({
  value,
  onChange,
  options,
  ...frame
}: Editable<Value> & { options: Option<Value>[] }): ReactNode {
  const groups = [...new Set(options.map((option) => option.group))];
  const optionsOf = (group?: string): ReactNode =>
    options
      .filter((option) => option.group === group)
      .map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ));
  return (
    <Frame {...frame}>
      <Field.Select value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {groups.map((group) =>
          group ? (
            <optgroup key={group} label={group}>
              {optionsOf(group)}
            </optgroup>
          ) : (
            optionsOf()
          ),
        )}
      </Field.Select>
    </Frame>
  );
}

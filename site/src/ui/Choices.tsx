import type { ReactNode } from 'react';
import { Checkbox } from './Toggle.tsx';

interface ChoicesProps<Value> {
  label: string;
  options: readonly Value[];
  labelOf(option: Value): string;
  value: Value[];
  onChange(value: Value[]): void;
}

export function toggled<Value>(list: Value[], item: Value, isOn: boolean): Value[] {
  return isOn ? [...list, item] : list.filter((other) => other !== item);
}

/** A group of checkboxes. */
export function Choices<Value extends string>({
  label,
  options,
  labelOf,
  value,
  onChange,
}: ChoicesProps<Value>): ReactNode {
  return (
    <fieldset className="stack stack-tight">
      <legend>{label}</legend>
      {options.map((option) => (
        <Checkbox
          key={option}
          checked={value.includes(option)}
          onChange={(isOn) => onChange(toggled(value, option, isOn))}
        >
          {labelOf(option)}
        </Checkbox>
      ))}
    </fieldset>
  );
}

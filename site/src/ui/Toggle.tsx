import { Checkbox as ArkCheckbox } from '@ark-ui/react/checkbox';
import { Switch as ArkSwitch } from '@ark-ui/react/switch';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';

interface ToggleProps {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}

export function Checkbox({
  checked,
  onChange,
  hint,
  error,
  children,
}: ToggleProps & { hint?: string; error?: string }): ReactNode {
  return (
    <div className="field">
      <ArkCheckbox.Root
        className="toggle"
        checked={checked}
        invalid={Boolean(error)}
        onCheckedChange={(details) => onChange(details.checked === true)}
      >
        <ArkCheckbox.Control className="checkbox">
          <ArkCheckbox.Indicator>
            <Check />
          </ArkCheckbox.Indicator>
        </ArkCheckbox.Control>
        <ArkCheckbox.Label>{children}</ArkCheckbox.Label>
        <ArkCheckbox.HiddenInput />
      </ArkCheckbox.Root>
      {(error || hint) && <span className={`toggle-note ${error ? 'field-error' : 'hint'}`}>{error ?? hint}</span>}
    </div>
  );
}

export function Switch({ checked, onChange, children }: ToggleProps): ReactNode {
  return (
    <ArkSwitch.Root className="toggle" checked={checked} onCheckedChange={(details) => onChange(details.checked)}>
      <ArkSwitch.Control className="switch">
        <ArkSwitch.Thumb />
      </ArkSwitch.Control>
      <ArkSwitch.Label>{children}</ArkSwitch.Label>
      <ArkSwitch.HiddenInput role="switch" />
    </ArkSwitch.Root>
  );
}

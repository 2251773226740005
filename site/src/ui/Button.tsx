import { ark } from '@ark-ui/react/factory';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'outline' | 'quiet' | 'danger';
  icon?: LucideIcon;
  isPending?: boolean;
}

export function Button({
  variant = 'outline',
  icon: Icon,
  isPending,
  disabled,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <ark.button type="button" className={`button button-${variant}`} disabled={disabled || isPending} {...rest}>
      {isPending ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </ark.button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <ark.button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon />
    </ark.button>
  );
}

/** At the foot of a form, and only as wide as its label. */
export function SubmitButton({ isPending, children }: Pick<ButtonProps, 'isPending' | 'children'>): ReactNode {
  return (
    <div>
      <Button type="submit" variant="primary" isPending={isPending}>
        {children}
      </Button>
    </div>
  );
}

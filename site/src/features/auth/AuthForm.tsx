import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Notice } from '#site/ui/Notice.tsx';

interface AuthFormProps {
  title: string;
  intro: string;
  submitLabel: string;
  isPending: boolean;
  onSubmit(): void;
  children?: ReactNode;
  /** A second button, under the one that submits. */
  otherWay?: ReactNode;
  footer?: ReactNode;
}

function BackToSignIn(): ReactNode {
  const { t, href } = usePage();
  return <a href={href('/login')}>{t('auth.backToSignIn')}</a>;
}

export function AuthForm({
  title,
  intro,
  submitLabel,
  isPending,
  onSubmit,
  children,
  otherWay,
  footer = <BackToSignIn />,
}: AuthFormProps): ReactNode {
  return (
    <Form onSubmit={onSubmit}>
      <div>
        <h1>{title}</h1>
        <p className="muted">{intro}</p>
      </div>
      {children}
      <Button type="submit" variant="primary" isPending={isPending}>
        {submitLabel}
      </Button>
      {otherWay}
      <div className="row row-between">{footer}</div>
    </Form>
  );
}

export function Finished({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <div className="stack" role="status">
      <h1>{title}</h1>
      <Notice>{text}</Notice>
      <BackToSignIn />
    </div>
  );
}

import type { ReactNode } from 'react';
import * as z from 'zod';
import { requiredText } from '#shared/contract/fields.ts';
import { usePage } from '#site/lib/island.tsx';
import type { Action } from '#site/lib/use-action.ts';
import { useForm } from '#site/lib/use-form.ts';
import { Dialog, DialogActions } from './Dialog.tsx';
import { TextField } from './Field.tsx';
import { Form } from './Form.tsx';

interface FormDialogProps {
  title: string;
  /** Of the button that submits. */
  label: string;
  variant?: 'dialog' | 'drawer';
  isDestructive?: boolean;
  form: Action;
  isValid(): boolean;
  /** The dialog closes once this has succeeded. */
  onSubmit(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({
  title,
  label,
  variant,
  isDestructive,
  form,
  isValid,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...{ title, variant, onClose }}>
      <Form onSubmit={() => isValid() && form.run(() => onSubmit().then(onClose))}>
        {children}
        <DialogActions label={label} onCancel={onClose} isPending={form.isPending} isDestructive={isDestructive} />
      </Form>
    </Dialog>
  );
}

const typed = z.object({ confirmation: requiredText(200) });

/** For what cannot be undone: the user types a phrase first. */
export function TypedConfirmDialog({
  phrase,
  children,
  ...dialog
}: Omit<FormDialogProps, 'form' | 'isValid'> & { phrase: string }): ReactNode {
  const { t } = usePage();
  const form = useForm({ confirmation: '' });
  const mismatch = { confirmation: [{ key: 'validation.typePhrase', values: { phrase } }] };
  return (
    <FormDialog
      {...dialog}
      isDestructive
      form={form}
      isValid={() => form.check(typed, form.values, form.values.confirmation.trim() === phrase ? {} : mismatch)}
    >
      <p>{children}</p>
      <TextField label={t('common.typeToConfirm', { phrase })} autoComplete="off" {...form.field('confirmation')} />
    </FormDialog>
  );
}

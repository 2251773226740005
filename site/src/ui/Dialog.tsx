import { Dialog as ArkDialog } from '@ark-ui/react/dialog';
import { Portal } from '@ark-ui/react/portal';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { useLive } from '#site/lib/use-live.ts';
import { Button, IconButton } from './Button.tsx';

interface DialogProps {
  title: ReactNode;
  onClose(): void;
  /** A drawer slides in beside the list that it belongs to. */
  variant?: 'dialog' | 'drawer';
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, variant = 'dialog', children }: DialogProps): ReactNode {
  const { t } = usePage();
  // One that is open while its island hydrates would take no clicks.
  if (!useLive()) return null;
  return (
    <ArkDialog.Root open onOpenChange={onClose} persistentElements={[() => document.querySelector('.snackbar-area')]}>
      <Portal>
        <ArkDialog.Backdrop className="backdrop" />
        <ArkDialog.Positioner className={`${variant}-positioner`}>
          <ArkDialog.Content className={`${variant} stack`}>
            <ArkDialog.Title>{title}</ArkDialog.Title>
            {children}
            <ArkDialog.CloseTrigger asChild>
              <IconButton icon={X} label={t('common.close')} />
            </ArkDialog.CloseTrigger>
          </ArkDialog.Content>
        </ArkDialog.Positioner>
      </Portal>
    </ArkDialog.Root>
  );
}

interface ActionsProps {
  label: string;
  onCancel(): void;
  isPending?: boolean;
  isDestructive?: boolean;
}

/** The foot of a form in a dialog. */
export function DialogActions({ label, onCancel, isPending, isDestructive }: ActionsProps): ReactNode {
  const { t } = usePage();
  return (
    <div className="row row-end">
      <Button onClick={onCancel}>{t('common.cancel')}</Button>
      <Button type="submit" variant={isDestructive ? 'danger' : 'primary'} isPending={isPending}>
        {label}
      </Button>
    </div>
  );
}

interface ConfirmProps extends Pick<DialogProps, 'title' | 'onClose' | 'children'> {
  label: string;
  isDestructive?: boolean;
  onConfirm(): Promise<unknown>;
}

export function ConfirmDialog({
  label,
  isDestructive = true,
  onConfirm,
  children,
  ...dialog
}: ConfirmProps): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <div className="row row-end">
        <Button onClick={dialog.onClose}>{t('common.cancel')}</Button>
        <Button
          variant={isDestructive ? 'danger' : 'primary'}
          isPending={isPending}
          onClick={() => run(() => onConfirm().then(dialog.onClose))}
        >
          {label}
        </Button>
      </div>
    </Dialog>
  );
}

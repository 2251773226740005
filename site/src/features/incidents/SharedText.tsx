import { Pencil } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { SavedText } from '#shared/contract/incidents.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Button, IconButton } from '#site/ui/Button.tsx';
import { TextArea } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { useUnsaved } from './Unsaved.tsx';

interface SharedTextProps {
  /** Tells it from every other text of the incident. */
  name: string;
  label: string;
  saved: SavedText;
  isEditable: boolean;
  onSave(text: string, version: number): Promise<SavedText | undefined>;
  /** Loads the saved text again. */
  onChange(): void;
  /** How it reads while nobody edits it here. */
  children(text: string): ReactNode;
}

/** A text that several people may edit. When another saved first, both versions show until the writer chooses. */
export function SharedText({
  name,
  label,
  isEditable,
  onSave,
  onChange,
  children,
  ...props
}: SharedTextProps): ReactNode {
  const { t } = usePage();
  const { texts, keep } = useUnsaved();
  const { run, isPending, errors } = useAction();
  const frame = useRef<HTMLDivElement>(null);
  // Until the page has loaded again, this is newer than what it was given.
  const [justSaved, setJustSaved] = useState<SavedText>();
  const saved = justSaved && justSaved.version > props.saved.version ? justSaved : props.saved;
  const typed = texts[name];
  const isOvertaken = typed !== undefined && typed.version !== saved.version;

  function turnTo(next?: { text: string; version: number }): void {
    keep(name, next);
    requestAnimationFrame(() => frame.current?.querySelector<HTMLElement>(next ? 'textarea' : '.icon-button')?.focus());
  }

  async function save(text: string): Promise<void> {
    setJustSaved(await onSave(text, saved.version).finally(onChange));
    turnTo();
  }

  return (
    <div ref={frame} className={typed ? undefined : 'shared-text'}>
      {typed ? (
        <Form className="stack stack-tight" onSubmit={() => run(() => save(typed.text))}>
          <TextArea
            label={label}
            value={typed.text}
            error={errors.text}
            onChange={(text) => keep(name, { ...typed, text })}
          />
          {isOvertaken && (
            <>
              <Notice isWarning>{t('incidents.text.overtaken', { name: saved.editor ?? '' })}</Notice>
              <p className="quoted">{saved.text}</p>
            </>
          )}
          <div className="row">
            <Button type="submit" variant="primary" isPending={isPending} disabled={!isEditable}>
              {t(isOvertaken ? 'incidents.text.replace' : 'common.save')}
            </Button>
            <Button onClick={() => turnTo()}>{t(isOvertaken ? 'incidents.text.keepTheirs' : 'common.cancel')}</Button>
          </div>
        </Form>
      ) : (
        <>
          <div className="stack stack-tight">{children(saved.text)}</div>
          {isEditable && (
            <IconButton
              icon={Pencil}
              label={`${t('common.edit')}: ${label}`}
              onClick={() => turnTo({ text: saved.text, version: saved.version })}
            />
          )}
        </>
      )}
    </div>
  );
}

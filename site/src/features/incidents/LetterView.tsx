import { type ReactNode, useState } from 'react';
import type { Duty } from '#shared/catalog/incidents.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import { type Letter, saveNoticeSection } from '#shared/contract/incident-notices.ts';
import type { SavedText } from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { Dialog } from '#site/ui/Dialog.tsx';
import { Part } from '#site/ui/Section.tsx';
import { SharedText } from './SharedText.tsx';

type Section = Letter['sections'][number];

interface LetterProps {
  id: number;
  duty: Duty;
  locale: Locale;
  isEditable: boolean;
  onChange(): void;
}

/** Whatever stands in square brackets is marked while a section lacks something. */
function Words({ text, hasBlanks }: { text: string; hasBlanks: boolean }): ReactNode {
  if (!hasBlanks) return text;
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text have nothing but their place
  return text.split(/(\[[^[\]]+\])/).map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));
}

interface CompareProps {
  section: Section;
  onSave(text: string | null): Promise<unknown>;
  onClose(): void;
}

function CompareDialog({ section: { text, draft }, onSave, onClose }: CompareProps): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  const choose = (chosen: string | null): Promise<void> => run(() => onSave(chosen).then(onClose));
  return (
    <Dialog variant="drawer" title={t('incidents.text.compare')} onClose={onClose}>
      <Part title={t('incidents.text.own')}>
        <p className="quoted">{text}</p>
      </Part>
      <Part title={t('incidents.text.draft')}>
        <p className="quoted">{draft}</p>
      </Part>
      <div className="row row-end">
        <Button disabled={isPending} onClick={() => choose(null)}>
          {t('incidents.text.useDraft')}
        </Button>
        <Button variant="primary" disabled={isPending} onClick={() => choose(text)}>
          {t('incidents.text.keepOwn')}
        </Button>
      </div>
    </Dialog>
  );
}

function LetterSection({
  section,
  id,
  duty,
  locale,
  isEditable,
  onChange,
}: LetterProps & { section: Section }): ReactNode {
  const { t, time } = usePage();
  // As it was when the comparison opened, so that a later edit by another is not thrown away unseen.
  const [comparing, setComparing] = useState<Section>();
  const { name, heading, draft, editor, editedAt, needs, warnings } = section;
  const label = heading ?? t(`incidents.sections.${name}`);

  async function save(text: string | null, version: number): Promise<SavedText | undefined> {
    const { letters } = await call(saveNoticeSection, { id, duty, locale, section: name, text, version });
    return letters[locale].sections.find((each) => each.name === name);
  }

  return (
    <li>
      <SharedText name={`${duty}/${name}/${locale}`} saved={section} onSave={save} {...{ label, isEditable, onChange }}>
        {(text) => (
          <>
            <div>
              {heading ? <h3 lang={locale}>{heading}</h3> : <p className="hint">{label}</p>}
              <p className="incident-words" lang={locale}>
                <Words text={text} hasBlanks={needs.length > 0} />
              </p>
            </div>
            {warnings.map((warning) => (
              <p key={warning} className="incident-warning">
                {t(`incidents.warnings.${warning}`)}
              </p>
            ))}
            {draft !== null && editedAt && (
              <p className="inline hint">
                {t('incidents.text.editedBy', { name: editor ?? '', time: time(editedAt) })}
                {isEditable && (
                  <Button variant="quiet" onClick={() => setComparing(section)}>
                    {t('incidents.text.compare')}
                  </Button>
                )}
              </p>
            )}
          </>
        )}
      </SharedText>
      {comparing && (
        <CompareDialog
          section={comparing}
          onSave={(text) => save(text, comparing.version).finally(onChange)}
          onClose={() => setComparing(undefined)}
        />
      )}
    </li>
  );
}

export function LetterView({ letter, ...props }: LetterProps & { letter: Letter }): ReactNode {
  const { t } = usePage();
  return (
    <ul className="card entries incident-letter" aria-label={t('incidents.letter')}>
      {letter.sections.map((section) => (
        <LetterSection key={`${props.locale}/${section.name}`} section={section} {...props} />
      ))}
    </ul>
  );
}

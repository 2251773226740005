import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import type { FormState } from '#site/lib/use-form.ts';
import { TextArea, TextField } from '#site/ui/Field.tsx';
import { Checkbox } from '#site/ui/Toggle.tsx';

// What is said at an import, and can be changed later.

interface Facts {
  details: string;
  dataClasses: string;
  isPublic: boolean;
  allowsOriginals: boolean;
}

interface FieldsProps {
  form: Pick<FormState<Facts>, 'values' | 'errors' | 'set'>;
}

export function BreachFields({ form: { values, errors, set } }: FieldsProps): ReactNode {
  const { t } = usePage();
  return (
    <>
      <TextArea
        label={t('sources.details')}
        value={values.details}
        error={errors.details}
        onChange={(details) => set({ details })}
      />
      <TextField
        label={t('sources.dataClasses')}
        hint={t('sources.dataClassesHint')}
        value={values.dataClasses}
        error={errors.dataClasses}
        onChange={(dataClasses) => set({ dataClasses })}
      />
      <Checkbox checked={values.isPublic} onChange={(isPublic) => set({ isPublic })}>
        {t('sources.isPublic')}
      </Checkbox>
    </>
  );
}

export function OriginalsField({ form: { values, set } }: FieldsProps): ReactNode {
  const { t } = usePage();
  return (
    <Checkbox
      checked={values.allowsOriginals}
      hint={t('sources.allowsOriginalsHint')}
      onChange={(allowsOriginals) => set({ allowsOriginals })}
    >
      {t('sources.allowsOriginals')}
    </Checkbox>
  );
}

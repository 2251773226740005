import { SegmentGroup } from '@ark-ui/react/segment-group';
import {
  Building2,
  Crosshair,
  Earth,
  KeyRound,
  Landmark,
  Laptop,
  ListOrdered,
  LockKeyhole,
  type LucideIcon,
  MessagesSquare,
  ScanEye,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { type ModuleSlug, searchModules } from '#shared/catalog/modules.ts';
import { usePage } from '#site/lib/island.tsx';
import { SelectField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { GLOBAL } from './use-search-screen.ts';

type Choice = ModuleSlug | typeof GLOBAL;

const icons: Record<Choice, LucideIcon> = {
  global: Earth,
  dt: Crosshair,
  tt: MessagesSquare,
  cl: KeyRound,
  cds: Laptop,
  cb: ListOrdered,
  gm: Landmark,
  lm: Building2,
  rm: LockKeyhole,
  search: ScanEye,
};
const choices: Choice[] = [GLOBAL, ...searchModules.map(({ slug }) => slug)];

/** Tiles where there is room, and a list where there is not. */
export function ModulePicker({ value, onChange }: { value: Choice; onChange(slug: string): void }): ReactNode {
  const { t } = usePage();
  const options = choices.map((slug) => ({ value: slug, label: t(`modules.${slug}.title`), Icon: icons[slug] }));
  return (
    <Form className="module-picker" onSubmit={() => {}}>
      <SegmentGroup.Root
        className="module-tiles"
        value={value}
        onValueChange={(details) => onChange(details.value ?? value)}
      >
        <SegmentGroup.Label className="visually-hidden">{t('search.module')}</SegmentGroup.Label>
        {options.map(({ value: slug, label, Icon }) => (
          <SegmentGroup.Item key={slug} value={slug}>
            <Icon />
            <SegmentGroup.ItemText>{label}</SegmentGroup.ItemText>
            <SegmentGroup.ItemHiddenInput />
          </SegmentGroup.Item>
        ))}
      </SegmentGroup.Root>
      <SelectField label={t('search.module')} {...{ value, onChange, options }} />
    </Form>
  );
}

import type { ReactNode } from 'react';
import { type Feed, updateFeed } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextArea, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Notice } from '#site/ui/Notice.tsx';

export function FeedSettings({ feed, onChange }: { feed: Feed; onChange(): void }): ReactNode {
  const { t } = usePage();
  const form = useForm({ url: feed.url ?? '', key: '', targets: feed.targets?.list ?? '' });
  const { url, key, targets } = form.values;
  // What is shown hides keys, so only what was edited is sent.
  const input = {
    sourceId: feed.id,
    url: url === (feed.url ?? '') ? undefined : url.trim() || null,
    key: key.trim() || undefined,
    targets: targets === (feed.targets?.list ?? '') ? undefined : targets,
  };

  async function save(changes: Partial<typeof input> | { key: null }): Promise<void> {
    await call(updateFeed, { sourceId: feed.id, ...changes });
    form.set({ key: '' });
    showSuccess(t('common.saved'));
    onChange();
  }

  return (
    <Form onSubmit={() => form.check(updateFeed.input, input) && form.run(() => save(input))}>
      {feed.isSetByEnvironment && <Notice>{t('sources.setByEnvironment')}</Notice>}
      {feed.targets && (
        <div className="entry-list">
          <TextArea
            label={t('sources.targets')}
            hint={t('sources.targetsHint')}
            placeholder={feed.targets.example}
            {...form.field('targets')}
          />
        </div>
      )}
      {feed.key && (
        <TextField
          label={t('sources.key')}
          hint={t(`sources.keyHint.${feed.hasKey ? 'saved' : feed.key}`)}
          type="password"
          autoComplete="new-password"
          {...form.field('key')}
        />
      )}
      {feed.url && <TextField label={t('sources.address')} hint={t('sources.addressHint')} {...form.field('url')} />}
      <div className="row">
        <Button type="submit" variant="primary" isPending={form.isPending}>
          {t('common.save')}
        </Button>
        {feed.hasKey && !feed.isSetByEnvironment && (
          <Button variant="quiet" onClick={() => form.run(() => save({ key: null }))}>
            {t('sources.removeKey')}
          </Button>
        )}
      </div>
    </Form>
  );
}

import { mailUser } from '#core/access/account-mail.ts';
import { users } from '#core/access/users.ts';
import { type Trouble, troubleOf } from '#core/ingest/feed-health.ts';
import type { Context } from '#platform/context.ts';
import { readInstallationValue, writeInstallationValue } from '#platform/db/installation.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { translator } from '#platform/i18n.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { MINUTE } from '#platform/time.ts';
import { feedSources } from '#sources/registry.ts';

/** One mail for all that is newly wrong, and no more about a feed until it has been well again. */
export const feedHealthJob: JobKind<Context> = {
  name: 'check the feeds',
  every: 5 * MINUTE,
  async run(context) {
    const { db } = context;
    const troubles: Record<string, Trouble | undefined> = {};
    for (const source of feedSources) troubles[source.id] = await troubleOf(context, source);

    await db.transaction(async () => {
      const told: typeof troubles = JSON.parse((await readInstallationValue(db, 'troubled feeds')) ?? '{}');
      await writeInstallationValue(db, 'troubled feeds', JSON.stringify(troubles));
      const news = feedSources.filter(({ id }) => troubles[id] && troubles[id] !== told[id]);
      if (news.length === 0) return;
      for (const operator of await users(db).findAll({
        where: { organisationId: ANY_ORGANISATION, isOperator: true, state: 'active' },
      })) {
        const t = translator(operator.locale);
        const list = news.map(({ id, title }) => t(`mail.feeds.${troubles[id]}`, { title })).join(' ');
        await mailUser(context, operator, 'feeds', '/dashboard/operator/sources', { list });
      }
    });
  },
};

import type { Context } from '#platform/context.ts';
import { translator } from '#platform/i18n.ts';
import type { MailContent } from '#platform/mail/render.ts';
import { type Locale, localePath, type MessageValues } from '#shared/catalog/locales.ts';
import type { MailKind } from '#shared/catalog/mail-kinds.ts';
import { defang } from '#shared/indicators/defang.ts';
import { issueLink, type LinkPurpose } from './one-time-secrets.ts';
import type { User } from './users.ts';

/** A mail of one paragraph and one link, from the messages under `mail.<kind>`. */
export function shortMail(locale: Locale, kind: string, path: string, values: MessageValues = {}): MailContent {
  const t = translator(locale);
  const say = (part: string): string => t(`mail.${kind}.${part}`, values);
  return {
    locale,
    subject: `[Ronda] ${say('subject')}`,
    sections: [{ text: say('text') }],
    action: { label: say('action'), path: localePath(locale, path) },
    footer: t('mail.footer'),
  };
}

export async function mailUser(
  { outbox }: Context,
  user: User,
  kind: MailKind,
  path: string,
  values?: MessageValues,
): Promise<void> {
  await outbox.queue(
    { organisationId: user.organisationId, kind, recipient: user.email },
    shortMail(user.locale, kind, path, values),
  );
}

export function mailLink(context: Context, user: User, purpose: LinkPurpose, organisationName = ''): Promise<void> {
  // Anyone who signs up chooses an organisation's name, so it must not become a link in a stranger's mail.
  const values = { organisation: defang(organisationName) };
  return context.db.transaction(async () =>
    mailUser(context, user, purpose, await issueLink(context.db, user.id, purpose), values),
  );
}

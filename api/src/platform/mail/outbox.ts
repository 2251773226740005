import { randomUUID } from 'node:crypto';
import type { MailKind } from '#shared/catalog/mail-kinds.ts';
import type { Settings } from '../config/settings.ts';
import type { Vault } from '../crypto/vault.ts';
import type { Database } from '../db/database.ts';
import { column, type Row, table } from '../db/table.ts';
import { codeOf } from '../errors.ts';
import type { Logger } from '../log.ts';
import type { Resolver } from '../net/resolver.ts';
import { type SendMail, smtpSender } from '../net/smtp.ts';
import {
  type Flushed,
  type FlushOptions,
  type SendFailure,
  type SendingFields,
  sendDue,
  sendingColumns,
} from '../sending.ts';
import { loadMailServer } from './mail-server.ts';
import { headersOf, type MailContent, type RenderedMail, renderMail } from './render.ts';

interface MailFields extends SendingFields {
  organisationId: number | null;
  kind: MailKind;
  recipient: string;
}
export type Mail = Row<MailFields, 'attempts'>;

export const mails = table<Mail>('outbox', {
  ...sendingColumns(),
  organisationId: column.number(),
  kind: column.text(),
  recipient: column.text(),
});

interface OutboxParts {
  db: Database;
  vault: Vault;
  log: Logger;
  settings: Pick<Settings, 'publicUrl' | 'mailFrom' | 'smtpUrl' | 'offline'>;
  resolver: Resolver;
}

/** Only a recipient that the server rejects for good is given up on; anything else the operator can mend. */
function isRefusedRecipient(error: unknown): boolean {
  const { command, responseCode = 0 } = error as { command?: string; responseCode?: number };
  return command === 'RCPT TO' && responseCode >= 550;
}

/** Mail is recorded, encrypted, in the transaction that causes it; then sent; then marked as sent. */
export class Outbox {
  readonly #parts: OutboxParts;

  constructor(parts: OutboxParts) {
    this.#parts = parts;
  }

  async canSend(): Promise<boolean> {
    return (await this.#sender()) !== undefined;
  }

  /** Past the queue, so that the caller hears of a failure. */
  async sendNow(recipient: string, content: MailContent): Promise<void> {
    const send = await this.#sender();
    await send?.({ ...renderMail(content, this.#parts.settings.publicUrl), to: { name: '', address: recipient } });
  }

  async queue(
    envelope: Pick<MailFields, 'organisationId' | 'kind' | 'recipient'>,
    content: MailContent,
  ): Promise<Mail> {
    return mails(this.#parts.db).create({
      ...envelope,
      messageId: randomUUID(),
      content: this.#parts.vault.seal(JSON.stringify(content)),
      status: 'waiting',
      nextAttemptAt: new Date(),
    });
  }

  render(mail: Mail): RenderedMail {
    return renderMail(this.#contentOf(mail), this.#parts.settings.publicUrl);
  }

  async flush(options: FlushOptions = {}, among: { id?: number } = {}): Promise<Flushed> {
    const send = await this.#sender();
    if (!send) return { sent: 0, failed: 0 };
    return sendDue(mails(this.#parts.db), among, (mail) => this.#deliver(mail, send), options);
  }

  #contentOf({ content }: Mail): MailContent {
    return JSON.parse(this.#parts.vault.open(content));
  }

  async #sender(): Promise<SendMail | undefined> {
    const { url, from } = await loadMailServer(this.#parts);
    const send = url && smtpSender(url, this.#parts.resolver, this.#parts.settings.offline);
    return send ? (message) => send({ ...message, from }) : undefined;
  }

  async #deliver(mail: Mail, send: SendMail): Promise<SendFailure | undefined> {
    const { log, settings } = this.#parts;
    try {
      const content = this.#contentOf(mail);
      const { attachment } = content;
      await send({
        ...renderMail(content, settings.publicUrl),
        to: { name: '', address: mail.recipient },
        messageId: `<${mail.messageId}@${new URL(settings.publicUrl).hostname}>`,
        headers: headersOf(content, settings.publicUrl),
        attachments: attachment && [
          {
            filename: attachment.name,
            contentType: attachment.contentType,
            content: attachment.base64,
            encoding: 'base64',
          },
        ],
      });
      return undefined;
    } catch (error) {
      log.warn({ error, mailId: mail.id }, 'mail not sent');
      return { error, isFinal: isRefusedRecipient(error), endsRound: codeOf(error) === 'ETIMEDOUT' };
    }
  }
}

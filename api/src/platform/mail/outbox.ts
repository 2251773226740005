import { randomUUID } from 'node:crypto';
import { Op } from 'sequelize';
import type { Settings } from '../config/settings.ts';
import type { Vault } from '../crypto/vault.ts';
import type { Database } from '../db/database.ts';
import { column, type Row, table } from '../db/table.ts';
import { codeOf, messageOf } from '../errors.ts';
import type { Logger } from '../log.ts';
import type { Resolver } from '../net/resolver.ts';
import { type SendMail, smtpSender } from '../net/smtp.ts';
import { fromNow, HOUR, MINUTE } from '../time.ts';
import { loadMailServer } from './mail-server.ts';
import { type MailContent, type RenderedMail, renderMail } from './render.ts';

/** How long a sender has a mail to itself. If the sender dies, another takes it after this. */
const SENDING_LEASE = 2 * MINUTE;

interface MailFields {
  id: number;
  organisationId: number | null;
  kind: string;
  recipient: string;
  /** The same on every attempt, so that a mailbox can drop a repeat. */
  messageId: string;
  content: Uint8Array;
  status: 'waiting' | 'sent' | 'refused';
  attempts: number;
  nextAttemptAt: Date;
  lastError: string | null;
  sentAt: Date | null;
  createdAt: Date;
}
export type Mail = Row<MailFields, 'attempts'>;

export const mails = table<Mail>('outbox', {
  id: column.id(),
  organisationId: column.number(),
  kind: column.text(),
  recipient: column.text(),
  messageId: column.text(),
  content: column.bytes(),
  status: column.text(),
  attempts: column.counter(),
  nextAttemptAt: column.time(),
  lastError: column.text(),
  sentAt: column.time(),
  createdAt: column.createdAt(),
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
  ): Promise<void> {
    await mails(this.#parts.db).create({
      ...envelope,
      messageId: randomUUID(),
      content: this.#parts.vault.seal(JSON.stringify(content)),
      status: 'waiting',
      nextAttemptAt: new Date(),
    });
  }

  render(mail: Mail): RenderedMail {
    return renderMail(JSON.parse(this.#parts.vault.open(mail.content)), this.#parts.settings.publicUrl);
  }

  /** Sends the mail that is due; with `evenIfPostponed`, also what is waiting for its next attempt. */
  async flush({ evenIfPostponed = false } = {}): Promise<{ sent: number; failed: number }> {
    const [{ db }, send] = [this.#parts, await this.#sender()];
    const outcome = { sent: 0, failed: 0 };
    const isDue = [
      { nextAttemptAt: { [Op.lte]: new Date() } },
      ...(evenIfPostponed ? [{ lastError: { [Op.ne]: null } }] : []),
    ];
    for (let afterId = 0; send; ) {
      const mail = await mails(db).findOne({
        where: { status: 'waiting', id: { [Op.gt]: afterId }, [Op.or]: isDue },
        order: ['id'],
      });
      if (!mail) break;
      afterId = mail.id;
      if (!(await this.#claim(mail))) continue;
      const error = await this.#deliver(mail, send);
      outcome[error ? 'failed' : 'sent']++;
      // A server that is down would keep each remaining mail waiting for its own time-out.
      if (codeOf(error) === 'ETIMEDOUT') break;
    }
    return outcome;
  }

  async #sender(): Promise<SendMail | undefined> {
    const { url, from } = await loadMailServer(this.#parts);
    const send = url && smtpSender(url, this.#parts.resolver, this.#parts.settings.offline);
    return send ? (message) => send({ ...message, from }) : undefined;
  }

  async #claim({ id, attempts }: Mail): Promise<boolean> {
    const [claimed] = await mails(this.#parts.db).update(
      { attempts: attempts + 1, nextAttemptAt: fromNow(SENDING_LEASE), lastError: null },
      { where: { id, attempts } },
    );
    return claimed === 1;
  }

  /** Resolves to the error, if there was one. */
  async #deliver(mail: Mail, send: SendMail): Promise<unknown> {
    const { db, log, settings } = this.#parts;
    const where = { id: mail.id };
    try {
      await send({
        ...this.render(mail),
        to: { name: '', address: mail.recipient },
        messageId: `<${mail.messageId}@${new URL(settings.publicUrl).hostname}>`,
        headers: { 'Auto-Submitted': 'auto-generated' },
      });
    } catch (error) {
      log.warn({ error, mailId: mail.id }, 'mail not sent');
      const status = isRefusedRecipient(error) ? 'refused' : 'waiting';
      const nextAttemptAt = fromNow(Math.min(MINUTE * 2 ** mail.attempts, HOUR));
      await mails(db).update({ status, nextAttemptAt, lastError: messageOf(error) }, { where });
      return error;
    }
    await mails(db).update({ status: 'sent', sentAt: new Date() }, { where });
    return undefined;
  }
}

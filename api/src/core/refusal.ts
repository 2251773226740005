import type { Message, MessageValues } from '#shared/catalog/locales.ts';

interface RefusalDetails {
  /** Without one, the reader gets the general message for the status. */
  message?: Message;
  fields?: Record<string, Message[]>;
  retryAfterSeconds?: number;
}

/** A request that Ronda turns down. It becomes words only where the reader's language is known. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: string | 0;
  readonly details: RefusalDetails;

  constructor(status: number, code: string | 0, details: RefusalDetails = {}) {
    super(`refused: ${code}`);
    this.status = status;
    this.code = code;
    this.details = details;
  }
}

/** A refusal whose message is `errors.<code>`. */
export function refuse(status: number, code: string, values?: MessageValues): Refusal {
  return new Refusal(status, code, { message: { key: `errors.${code}`, values } });
}

export function notFound(): Refusal {
  return refuse(404, 'not_found');
}

export function accountDisabled(): Refusal {
  return new Refusal(400, 0, { message: { key: 'errors.account_disabled' } });
}

export function invalidField(field: string, key: string, values?: MessageValues): Refusal {
  return new Refusal(422, 'invalid_input', { fields: { [field]: [{ key, values }] } });
}

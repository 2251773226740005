/** What a mail in the outbox is for. Each has the message `outbox.kinds.…`. */
export const mailKinds = [
  'findings',
  'assigned',
  'deadline',
  'report',
  'broadcast',
  'confirm-target',
  'invitation',
  'password-reset',
  'password-changed',
  'two-factor-reset',
  'identity-linked',
  'ownership',
  'expiry',
  'feeds',
  'checker-report',
  'checker-subscribe',
  'checker-opt-out',
  'checker-notice',
] as const;
export type MailKind = (typeof mailKinds)[number];

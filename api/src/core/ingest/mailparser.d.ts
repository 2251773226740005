// The part of `mailparser` that Ronda uses. The package comes without types.
declare module 'mailparser' {
  type Addresses = { text: string } | { text: string }[];

  export function simpleParser(
    source: Buffer,
    options: Record<string, boolean>,
  ): Promise<{
    from?: Addresses;
    to?: Addresses;
    cc?: Addresses;
    subject?: string;
    text?: string;
    html?: string | false;
    attachments: { filename?: string; content: Buffer }[];
  }>;
}

/** A field that the name leaves open is undefined. `-` means that it does not apply. */
export interface Cpe {
  vendor?: string;
  product?: string;
  version?: string;
  update?: string;
  /** Edition, language, software edition, target software and target hardware, with `*` for open. */
  edition?: string[];
}

const EDITION_FIELDS = 5;

function fieldsOfFormattedString(text: string): string[] {
  const fields = [''];
  for (const [piece] of text.matchAll(/\\.|[^\\:]+|:/gs)) {
    if (piece === ':') fields.push('');
    else fields[fields.length - 1] += piece.replace(/^\\/, '');
  }
  return fields;
}

function fieldsOfUri(text: string): string[] {
  const [vendor = '', product = '', version = '', update = '', packed = '', language = ''] = text.split(':');
  // The fields that 2.3 added are packed into the edition.
  const [edition = '', ...added] = packed.replace(/^~/, '').split('~');
  return [vendor, product, version, update, edition, language, ...added].map((field) =>
    field.replace(/%([\da-f]{2})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
  );
}

/** Reads a CPE 2.3 name or a 2.2 URI. Fields may be left off its end. */
export function parseCpe(text: string): Cpe | undefined {
  const [, form, rest = ''] = /^cpe:(2\.3:|\/)[aho*]?:(.*)$/.exec(text.trim().toLowerCase()) ?? [];
  if (!form) return undefined;
  const fields = (form === '/' ? fieldsOfUri : fieldsOfFormattedString)(rest);
  const [vendor, product, version, update, ...others] = fields.map((field) =>
    field === '' || field === '*' ? undefined : field,
  );
  if (!vendor && !product) return undefined;
  const edition = Array.from({ length: EDITION_FIELDS }, (_, index) => others[index] ?? '*');
  return { vendor, product, version, update, edition: edition.some((field) => field !== '*') ? edition : undefined };
}

/** A refusal of a file. People are shown the message `spreadsheet.<reason>`, filled with `values`. */
export class SpreadsheetError extends Error {
  readonly reason: string;
  readonly values: Record<string, string | number>;

  constructor(reason: string, values: Record<string, string | number> = {}) {
    super(`spreadsheet.${reason}`);
    this.reason = reason;
    this.values = values;
  }
}

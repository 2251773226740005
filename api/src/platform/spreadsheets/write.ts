export type SpreadsheetFormat = 'csv' | 'xlsx';

const CONTENT_TYPES: Record<SpreadsheetFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

/** A spreadsheet program would run a CSV cell that starts with one of these signs. */
const keptAsText = (cell: string): string => (/^(\s*[=+\-@]|[\t\r])/.test(cell) ? `'${cell}` : cell);

/** Every cell is text. The first row is the header. */
export async function writeSpreadsheet(
  format: SpreadsheetFormat,
  rows: string[][],
): Promise<{ contentType: string; content: Buffer }> {
  // Loaded on demand: it is large, and most processes never export.
  const { utils, write } = await import('xlsx');
  const sheet = utils.aoa_to_sheet(format === 'csv' ? rows.map((row) => row.map(keptAsText)) : rows);
  const content =
    format === 'csv'
      ? // Excel needs the byte-order mark to read UTF-8; quotes keep a semicolon from starting a new cell.
        Buffer.from(`\uFEFF${utils.sheet_to_csv(sheet, { RS: '\r\n', forceQuotes: true })}\r\n`)
      : write(utils.book_new(sheet, 'Ronda'), { type: 'buffer', bookType: 'xlsx', compression: true });
  return { contentType: CONTENT_TYPES[format], content };
}

/** As a download, named for its format. */
export async function spreadsheetFile(
  name: string,
  format: SpreadsheetFormat,
  rows: string[][],
): Promise<{ name: string; contentType: string; content: Buffer }> {
  return { name: `${name}.${format}`, ...(await writeSpreadsheet(format, rows)) };
}

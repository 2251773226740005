import { visitTags } from './visit-tags.ts';

// The XML inside Word, Excel, PowerPoint and OpenDocument files.

const CELLS = new Set(['w:tc', 'a:tc', 'c', 'table:table-cell']);
const ROWS = new Set(['w:tr', 'a:tr', 'row', 'table:table-row']);
const PARAGRAPHS = new Set(['w:p', 'a:p', 'text:p', 'text:h', 'si', 'comment']);
const SPACES = new Map([
  ...['w:br', 'w:cr', 'a:br', 'text:line-break'].map((name) => [name, '\n'] as const),
  ...['w:tab', 'text:tab'].map((name) => [name, '\t'] as const),
  ['text:s', ' '],
]);
/** Formulas, pronunciation guides, tab stops, number formats and the places of pictures. */
const UNSEEN = new Set(['f', 'rph', 'w:tabs', 'number:text', 'wp:posoffset']);
const MAX_COLUMN_GAP = 50;
const MAX_TEXT_LENGTH = 2 ** 26;

function columnOf(reference = ''): number {
  const letters = [...(/^[A-Z]{1,3}/.exec(reference)?.[0] ?? '')];
  return letters.reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** Each paragraph, and each row with tabs between its cells. A sheet's cells refer to `sharedStrings` by number. */
export function* officeLines(xml: string, sharedStrings: string[] = []): Generator<string> {
  const rows: string[][] = [];
  let cells: string[] = [];
  let [text, unseen] = ['', ''];
  let [isInCell, isShared, isInRun, repeats] = [false, false, false, 1];
  visitTags(
    xml,
    {
      open(name, attributes) {
        isInRun = name === 't';
        if (UNSEEN.has(name)) unseen ||= name;
        if (!unseen) text += SPACES.get(name) ?? '';
        if (!CELLS.has(name)) return;
        [isInCell, isShared] = [true, attributes.get('t') === 's'];
        repeats = Math.min(Number(attributes.get('table:number-columns-repeated')) || 1, MAX_COLUMN_GAP);
        // A sheet leaves its empty cells out.
        const gap = Math.min(columnOf(attributes.get('r')) - cells.length, MAX_COLUMN_GAP);
        for (let count = 0; count < gap; count++) cells.push('');
      },
      close(name) {
        isInRun = false;
        if (name === unseen) unseen = '';
        if (CELLS.has(name)) {
          const cell = (isShared ? (sharedStrings[Number(text)] ?? '') : text).trim();
          for (let count = 0; count < repeats; count++) cells.push(cell);
          [text, isInCell] = ['', false];
        } else if (ROWS.has(name)) {
          rows.push(cells);
          cells = [];
        } else if (PARAGRAPHS.has(name) && isInCell) {
          text += '\n';
        } else if (PARAGRAPHS.has(name)) {
          rows.push([text]);
          text = '';
        }
      },
      text(piece) {
        const isIndentation = !isInRun && /^[\r\n]\s*$/.test(piece);
        if (!unseen && !isIndentation) text += piece;
      },
    },
    { xmlMode: true },
  );
  rows.push([text]);
  let length = 0;
  for (const row of rows) {
    length += row.reduce((sum, cell) => sum + cell.length + 1, 0);
    // A short sheet can repeat a long shared string without end.
    if (length > MAX_TEXT_LENGTH) throw new Error('the sheet expands too far');
    yield row.join('\t');
  }
}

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
/** Formulas, pronunciation guides, tab stops and the places of pictures. */
const UNSEEN = new Set(['f', 'rph', 'w:tabs', 'wp:posoffset']);
const MAX_COLUMN_GAP = 50;

function columnOf(reference = ''): number {
  const letters = [...(/^[A-Z]{1,3}/.exec(reference)?.[0] ?? '')];
  return letters.reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** Each paragraph, and each row with tabs between its cells. A sheet's cells refer to `sharedStrings` by number. */
export function* officeLines(xml: string, sharedStrings: string[] = []): Generator<string> {
  const rows: string[][] = [];
  let cells: string[] = [];
  let [text, unseen] = ['', ''];
  let [isInCell, isShared] = [false, false];
  visitTags(
    xml,
    {
      open(name, attributes) {
        if (UNSEEN.has(name)) unseen ||= name;
        if (!unseen) text += SPACES.get(name) ?? '';
        if (!CELLS.has(name)) return;
        [isInCell, isShared] = [true, attributes.get('t') === 's'];
        // A sheet leaves its empty cells out.
        const gap = Math.min(columnOf(attributes.get('r')) - cells.length, MAX_COLUMN_GAP);
        for (let count = 0; count < gap; count++) cells.push('');
      },
      close(name) {
        if (name === unseen) unseen = '';
        if (CELLS.has(name)) {
          cells.push((isShared ? (sharedStrings[Number(text)] ?? '') : text).trim());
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
        if (!unseen && (text !== '' || !/^[\r\n]\s*$/.test(piece))) text += piece;
      },
    },
    { xmlMode: true },
  );
  rows.push([text]);
  // Joined late: a short sheet can repeat a long shared string without end.
  for (const row of rows) yield row.join('\t');
}

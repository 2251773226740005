import { byLikelihood, type Header } from './header.ts';
import type { Row } from './sheet.ts';

/** Tab is first so that it wins a tie: a file of one column keeps the commas in its cells. */
const DELIMITERS = ['\t', ';', ',', '|'];
export const SEPARATOR_LINE = /^"?sep=([^\n"])"?[,;\t ]*\n/i;

/** The commonest number of cells, and how many rows have it. */
export function usualWidth(rows: Row[]): { width: number; count: number } {
  const groups = [...Map.groupBy(rows, ({ cells }) => cells.length)];
  const [width = 0, group = []] = groups.sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || b - a)[0] ?? [];
  return { width, count: group.length };
}

/**
 * The delimiter is the one that reveals the header. Counting signs would be misled by titles and by names.
 * With no header, it is the one that cuts the most rows alike.
 */
export function chooseDelimiter(
  sampleWith: (delimiter: string) => { rows: Row[]; brokenRow?: number },
  headerOf: (rows: Row[]) => Header | undefined,
): string {
  const trials = DELIMITERS.map((delimiter) => {
    const { rows, brokenRow } = sampleWith(delimiter);
    const { width, count } = usualWidth(rows);
    const reach = brokenRow ?? Number.MAX_SAFE_INTEGER;
    return { delimiter, reach, header: headerOf(rows), alike: width > 1 ? count : 0 };
  });
  trials.sort((a, b) => {
    if (!a.header || !b.header) return Number(!a.header) - Number(!b.header) || b.reach - a.reach || b.alike - a.alike;
    return byLikelihood(a.header, b.header) || b.header.row.cells.length - a.header.row.cells.length;
  });
  return trials[0]?.delimiter ?? ',';
}

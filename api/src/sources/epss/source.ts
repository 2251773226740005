import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import type { Parsed, Source } from '#core/ingest/source.ts';
import { readCveName } from '#core/vulnerabilities/cve-id.ts';
import { ExplainedError } from '#platform/errors.ts';
import { splitLines } from '#platform/files/lines.ts';
import { HOUR, parseTimestamp } from '#platform/time.ts';

const COLUMNS = ['cve', 'epss', 'percentile'];
const LINES_BEFORE_HEADER = 20;
const NO_HEADER = `expected a header with the columns ${COLUMNS.join(', ')}`;

interface Layout {
  delimiter: string;
  /** Of each of `COLUMNS`. */
  places: number[];
  width: number;
}

/** No value holds a delimiter, so quotes are only wrapping. */
const cellsOf = (line: string, delimiter: string): string[] =>
  line.split(delimiter).map((cell) => cell.replaceAll('"', '').trim());

function layoutOf(line: string): Layout | undefined {
  return [',', ';', '\t', '|']
    .map((delimiter) => {
      const names = cellsOf(line.toLowerCase(), delimiter);
      return { delimiter, places: COLUMNS.map((name) => names.indexOf(name)), width: names.length };
    })
    .find(({ places }) => !places.includes(-1));
}

function fraction(cell = ''): number | undefined {
  const value = /^[\d.,]+(e-\d+)?$/i.test(cell) ? Number(cell.replace(',', '.')) : Number.NaN;
  return value <= 1 ? value : undefined;
}

async function* parse(text: AsyncIterable<string>): AsyncGenerator<Parsed> {
  let layout: Layout | undefined;
  // A file that has lost its date is taken to be today's.
  let happenedAt = new Date();
  let [position, rows] = [0, 0];
  for await (const lines of splitLines(text, 500)) {
    const parsed: Parsed = { items: [], rejections: [] };
    for (const line of lines) {
      position++;
      if (!layout) {
        happenedAt = parseTimestamp(/score_date:([^,;\t"|]+)/.exec(line)?.[1] ?? '') ?? happenedAt;
        layout = layoutOf(line);
        if (!layout && position > LINES_BEFORE_HEADER) throw new ExplainedError(NO_HEADER);
        continue;
      }
      const cells = cellsOf(line, layout.delimiter);
      if (line.startsWith('#') || !cells.some(Boolean)) continue;
      rows++;
      const [name = '', ...figures] = layout.places.map((place) => cells[place]);
      // More cells than the header has are decimal commas, which have moved the figures.
      const [score, percentile] = cells.slice(layout.width).some(Boolean) ? [] : figures.map(fraction);
      const cve = readCveName(name);
      if (cve && score !== undefined && percentile !== undefined)
        parsed.items.push({ kind: 'epss', identity: cve, happenedAt, data: { cve, score, percentile } });
      else
        parsed.rejections.push({
          position,
          reason: 'bad_field',
          field: COLUMNS[[cve, score, percentile].indexOf(undefined)],
        });
    }
    yield parsed;
  }
  if (rows === 0) throw new ExplainedError(layout ? 'the file has no scores' : NO_HEADER);
}

export const source: Source = {
  id: 'epss',
  title: 'FIRST EPSS',
  module: import.meta.url,
  yields: 'epss',
  read: eachTextFile(parse),
  feed: {
    url: 'https://epss.empiricalsecurity.com/epss_scores-current.csv.gz',
    interval: 12 * HOUR,
    licence: 'Free, with attribution',
    homepage: 'https://www.first.org/epss/',
    fetch: fetchWholeFile,
  },
};

type Measure = (text: string) => number;

/** A spelled-out code point, or a character with its accents. */
const UNBREAKABLE = /\[U\+[0-9A-F]+\]|.\p{M}{0,4}/gu;

/** Breaks at spaces. A word wider than the line breaks after its punctuation, and failing that anywhere. */
export function wrap(text: string, width: number, measure: Measure): string[] {
  const piecesOf = (word: string): string[] =>
    measure(word) <= width
      ? [word]
      : word
          .split(/(?<=[-./@_?&=\]])/)
          .flatMap((part) => (measure(part) <= width ? part : (part.match(UNBREAKABLE) ?? [])));

  const lines: string[] = [];
  let line = '';
  let used = 0;
  for (const word of text.split(' ').filter(Boolean))
    for (const [index, piece] of piecesOf(word).entries()) {
      const space = line && index === 0 ? ' ' : '';
      const needed = measure(space) + measure(piece);
      if (line && used + needed > width) {
        lines.push(line);
        [line, used] = [piece, measure(piece)];
      } else [line, used] = [line + space + piece, used + needed];
    }
  return [...lines, line];
}

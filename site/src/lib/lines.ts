/** The entries of a text area that takes one on each line. */
export function linesOf(text: string, separator = /\n/): string[] {
  return text
    .split(separator)
    .map((line) => line.trim())
    .filter(Boolean);
}

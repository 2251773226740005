/** The entries of a list that the operator keeps, one a line. Blank lines and those that start with # are left out. */
export function entriesOf(list: string): { line: number; entry: string }[] {
  return list
    .split(/\r\n|[\r\n]/)
    .map((text, index) => ({ line: index + 1, entry: text.trim() }))
    .filter(({ entry }) => entry !== '' && !entry.startsWith('#'));
}

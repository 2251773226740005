/**
 * Splits text at LF, CRLF or CR, and yields the lines in groups, in order and with empty ones kept.
 * A line longer than `maxLength` is cut to one character more, so that memory stays bounded and the
 * caller can tell. If the text fails part-way, the unfinished line is never yielded.
 */
export async function* splitLines(text: AsyncIterable<string>, maxLength: number): AsyncGenerator<string[]> {
  const bounded = (line: string): string => (line.length > maxLength ? line.slice(0, maxLength + 1) : line);
  let unfinished = '';
  let endedWithReturn = false;
  for await (const chunk of text) {
    if (chunk === '') continue;
    const fresh: string = endedWithReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    endedWithReturn = fresh.endsWith('\r');
    const lines = (unfinished + fresh).split(/\r\n|[\n\r]/).map(bounded);
    unfinished = lines.pop() ?? '';
    yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}

import type { InputFile } from './input-file.ts';
import { meterFor } from './unpack.ts';

const CHUNK_BYTES = 2 ** 16;

/** Bytes that are already at hand, as a file with its own allowance for unpacking. */
export function memoryFile(name: string, content: Buffer): InputFile {
  return {
    name,
    size: content.length,
    depth: 0,
    meter: meterFor(content.length),
    async *bytes() {
      for (let start = 0; start < content.length; start += CHUNK_BYTES)
        yield content.subarray(start, start + CHUNK_BYTES);
    },
    beside: async () => undefined,
  };
}

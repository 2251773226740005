import { ExplainedError } from '../errors.ts';
import { type DecodeOptions, decodeText } from './decode.ts';
import { type InputFile, signatureOf } from './input-file.ts';

const NOT_TEXT: [RegExp, string][] = [
  [/^377abcaf271c/, 'a 7z archive'],
  [/^526172211a07/, 'a RAR archive'],
  [/^425a683.314159/, 'a bzip2 archive'],
  [/^fd377a585a00/, 'an xz archive'],
  [/^28b52ffd/, 'a Zstandard archive'],
  [/^(d0cf11e0|504b0304)/, 'an Office document'],
  [/^255044462d/, 'a PDF'],
];

/** A file's text, or a failure that says what the file is instead. */
export async function* textOf(file: InputFile, options?: DecodeOptions): AsyncGenerator<string> {
  const signature = await signatureOf(file);
  const other = NOT_TEXT.find(([pattern]) => pattern.test(signature));
  if (other) throw new ExplainedError(`this is ${other[1]}; Ronda reads text, plain or in gzip or zip`);
  yield* decodeText(file.bytes(), options);
}

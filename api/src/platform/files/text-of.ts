import { ExplainedError } from '../errors.ts';
import { type DecodeOptions, decodeText } from './decode.ts';
import { type InputFile, readStart } from './input-file.ts';

/** Enough to reach the mark of a tar archive. */
const SIGNATURE_BYTES = 264;
const NOT_TEXT: [RegExp, string][] = [
  [/^377abcaf271c/, 'a 7z archive'],
  [/^526172211a07/, 'a RAR archive'],
  [/^425a683.314159/, 'a bzip2 archive'],
  [/^fd377a585a00/, 'an xz archive'],
  [/^28b52ffd/, 'a Zstandard archive'],
  [/^.{514}7573746172(00|2020)/, 'a tar archive'],
  [/^(d0cf11e0|504b0304)/, 'an Office document'],
  [/^255044462d/, 'a PDF'],
];

/** What a file is, if it is of a known kind that is not text: "a RAR archive". */
export async function otherFormatOf(file: InputFile): Promise<string | undefined> {
  const signature = (await readStart(file, SIGNATURE_BYTES)).content.toString('hex');
  return NOT_TEXT.find(([pattern]) => pattern.test(signature))?.[1];
}

/** A file's text, or a failure that says what the file is instead. */
export async function* textOf(file: InputFile, options?: DecodeOptions): AsyncGenerator<string> {
  const other = await otherFormatOf(file);
  if (other) throw new ExplainedError(`this is ${other}; Ronda reads text, plain or in gzip or zip`);
  yield* decodeText(file.bytes(), options);
}

import { readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { getOpenApi } from '#shared/contract/system.ts';
import { startInstallation } from '#test/installation.ts';
import { shapeOf } from './api-shape.ts';

/** Packed, because it is nobody's to edit or to merge: `npm run record:api` is the one way to change it. */
const FILE = new URL('api-baseline.json.br', import.meta.url);

export const readBaseline = () => JSON.parse(brotliDecompressSync(readFileSync(FILE)));
export const writeBaseline = (shape) => writeFileSync(FILE, brotliCompressSync(JSON.stringify(shape)));

/** From the document that a running Ronda serves. */
export async function currentShape() {
  await using ronda = await startInstallation();
  return shapeOf(await ronda.visit(getOpenApi, {}));
}

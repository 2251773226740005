import type { Settings } from '../config/settings.ts';
import { CURRENT_VERSION, firstBeyond } from '../db/whole/versions.ts';
import { ExplainedError, inFile } from '../errors.ts';
import { checkOf, givenKey } from '../store.ts';
import { damaged, entriesIn, signedEntriesIn } from './archive.ts';
import { FORMAT, MANIFEST, type Manifest, manifestSchema } from './contents.ts';

export interface Verified {
  file: string;
  manifest: Manifest;
  key: string;
}

const newer = (sign: string): ExplainedError =>
  new ExplainedError(`it was made by a newer Ronda (it has ${sign}); upgrade this one first`);

function parseManifest(content: Buffer): Manifest {
  let stated: unknown;
  try {
    stated = JSON.parse(content.toString());
  } catch {
    throw damaged('its manifest is not JSON');
  }
  const { format } = Object(stated);
  if (typeof format === 'number' && format > FORMAT) throw newer(`format ${format}`);
  const manifest = manifestSchema.safeParse(stated).data;
  if (!manifest) throw damaged('its manifest is incomplete');
  const unknown = firstBeyond(manifest.version, CURRENT_VERSION);
  if (unknown) throw newer(`migration ${JSON.stringify(unknown)}`);
  return manifest;
}

async function readManifest(file: string): Promise<Manifest> {
  for await (const { name, content } of entriesIn(file)) {
    if (name === MANIFEST) return parseManifest(content);
    break;
  }
  throw new ExplainedError('it is not a Ronda backup');
}

export const isBackup = (file: string): Promise<boolean> =>
  readManifest(file).then(
    () => true,
    () => false,
  );

/** RONDA_SECRET_KEY comes first, because it is what Ronda will be started with. */
function keyFor(settings: Settings, manifest: Manifest): string {
  if (manifest.key && checkOf(manifest.key) !== manifest.keyCheck) throw damaged('its key is not the right one');
  const key = settings.secretKey ?? manifest.key ?? givenKey(settings);
  if (key && checkOf(key) === manifest.keyCheck) return key;
  const remedy = manifest.key
    ? 'unset RONDA_SECRET_KEY to use the one in the backup'
    : 'give it as RONDA_SECRET_KEY, or as secret.key in the data folder';
  throw new ExplainedError(`${key ? 'it was made with another secret key' : 'it holds no secret key'}; ${remedy}`);
}

/** Reads the whole backup, and writes nothing. */
export async function verifyBackup(settings: Settings, file: string): Promise<Verified> {
  try {
    const manifest = await readManifest(file);
    const key = keyFor(settings, manifest);
    for await (const _entry of signedEntriesIn(file, key));
    return { file, manifest, key };
  } catch (error) {
    throw inFile(file, error);
  }
}

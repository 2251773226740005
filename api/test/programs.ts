import path from 'node:path';
import { cacheDir, installFromCondaForge, once } from '../bin/launcher/system.mjs';

/** The folder of a conda-forge package, such as `caddy=2.11`, which is installed the first time. */
export async function condaPrefix(spec, under = cacheDir) {
  const prefix = path.join(under, spec.replace('=', '-'));
  await once({ stampFile: path.join(prefix, '.ready'), stamp: spec, lock: `${prefix}.lock` }, () =>
    installFromCondaForge(spec, prefix),
  );
  return prefix;
}

import { readSettings } from '#platform/config/settings.ts';
import { ExplainedError } from '#platform/errors.ts';
import { type CheckName, checkNames, examine } from '../features/monitoring/doctor/examine.ts';
import { print } from './terminal.ts';

interface Options {
  strict?: boolean;
  thorough?: boolean;
  json?: boolean;
}

function checkNamed(name: string): CheckName {
  const check = checkNames.find((each) => each === name);
  if (!check) throw new ExplainedError(`there is no check "${name}"; the checks are ${checkNames.join(', ')}`);
  return check;
}

export async function doctorCommand(names: string[], { strict, thorough, json }: Options): Promise<void> {
  const only = names.length > 0 ? names.map(checkNamed) : undefined;
  const results = await examine(readSettings, { only, isThorough: thorough });
  const lines = results.map(({ level, check, text }) => `${level.padEnd(8)} ${check.padEnd(11)} ${text}`);
  await print(`${json ? JSON.stringify(results) : lines.join('\n')}\n`);
  const failed = results.filter(({ level }) => level === 'fault' || (strict && level === 'warning'));
  if (failed.length > 0)
    throw new ExplainedError(`something to fix in: ${[...new Set(failed.map(({ check }) => check))].join(', ')}`);
}

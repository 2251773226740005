import type { Settings } from '#platform/config/settings.ts';
import { type Context, openContext } from '#platform/context.ts';
import { describeFailure } from '#platform/db/outage.ts';
import { isOutdated, versionOf } from '#platform/db/whole/versions.ts';
import { createLogger } from '#platform/log.ts';
import { WrongKeyError } from '#platform/store.ts';
import { checkDisk, checkSettings } from './machine.ts';
import { checkDatabase, checkKey, checkMail, checkOpenSearch, checkSources, checkWorkers } from './services.ts';
import { fault, ok, type Verdict } from './verdict.ts';

export const checkNames = ['settings', 'disk', 'database', 'key', 'mail', 'opensearch', 'workers', 'sources'] as const;
export type CheckName = (typeof checkNames)[number];
export type Result = Verdict & { check: CheckName };

const skipped: Verdict = { level: 'skipped', text: 'not checked, for the fault above' };

/** A fault that keeps the wanted checks from running is reported whether or not its own check was wanted. */
export async function examine(
  loadSettings: () => Settings,
  { only = checkNames, isThorough = false }: { only?: readonly CheckName[]; isThorough?: boolean } = {},
): Promise<Result[]> {
  const results: Result[] = [];
  const add = (check: CheckName, verdicts: Verdict[]): void =>
    void results.push(...verdicts.map((each) => ({ check, ...each })));
  const faultOf = (error: unknown): Verdict[] => [fault(describeFailure(error).replace(/\n\s*/g, '; '))];

  async function run(check: CheckName, work: () => Verdict[] | Promise<Verdict[]>): Promise<void> {
    if (only.includes(check)) add(check, await Promise.try(work).catch(faultOf));
  }

  function giveUp(check: CheckName, error: unknown): Result[] {
    add(check, faultOf(error));
    for (const name of only) if (!results.some((result) => result.check === name)) add(name, [skipped]);
    return results;
  }

  let settings: Settings;
  try {
    settings = loadSettings();
  } catch (error) {
    return giveUp('settings', error);
  }
  await run('settings', () => checkSettings(settings));
  await run('disk', () => checkDisk(settings));
  if (only.every((name) => name === 'settings' || name === 'disk')) return results;

  let opened: Context;
  try {
    opened = await openContext(settings, createLogger('silent'), { mayUpgrade: false });
  } catch (error) {
    if (!(error instanceof WrongKeyError)) return giveUp('database', error);
    await run('database', () => [ok('it answers')]);
    return giveUp('key', error);
  }
  await using context = opened;
  if (isOutdated(await versionOf(context)))
    return giveUp('database', 'it is of an older version; stop Ronda, run `ronda backup`, and start this version');
  await run('database', () => checkDatabase(context, isThorough));
  await run('key', () => checkKey(context));
  await run('mail', () => checkMail(context));
  await run('opensearch', () => checkOpenSearch(context));
  await run('workers', () => checkWorkers(context));
  await run('sources', () => checkSources(context));
  return results;
}

import { text } from 'node:stream/consumers';
import { recordForOperator } from '#core/audit/for-operator.ts';
import { erase, preview, purgeJob } from '#core/erasure/erase.ts';
import { allowAgain } from '#core/erasure/erased-addresses.ts';
import { validate } from '#http/validate.ts';
import { requireHoldings } from '#platform/backup/holdings.ts';
import { readSettings } from '#platform/config/settings.ts';
import { type Context, openContext } from '#platform/context.ts';
import { ExplainedError } from '#platform/errors.ts';
import { translator } from '#platform/i18n.ts';
import { type ErasureCounts, erasurePlaces } from '#shared/catalog/upkeep.ts';
import { erasePerson } from '#shared/contract/erasure.ts';
import { notice, print } from './terminal.ts';

interface Options {
  yes?: boolean;
  allowAgain?: boolean;
  json?: boolean;
}

const t = translator('en');

function report(counts: ErasureCounts, { json }: Options): Promise<void> {
  const lines = erasurePlaces.map((place) => `${String(counts[place]).padStart(7)}  ${t(`erasure.places.${place}`)}`);
  notice(t('erasure.limits'));
  return print(`${json ? JSON.stringify(counts) : lines.join('\n')}\n`);
}

async function lift(context: Context, email: string): Promise<void> {
  if (!(await allowAgain(context, email))) throw new ExplainedError('that address has not been erased');
  await recordForOperator(context.db, 'erasureLifted');
  await print('Later imports will store the address again. What was erased stays erased\n');
}

export async function eraseCommand(given: string, options: Options): Promise<void> {
  const { email } = validate(erasePerson.input, { email: given === '-' ? await text(process.stdin) : given });
  await using context = await openContext(readSettings());
  await requireHoldings(context);
  if (options.allowAgain) return await lift(context, email);
  if (options.yes) {
    await report(await erase(context, email), options);
    notice('Clearing the files. This waits for a backup or an import that is running');
    await purgeJob.run(context, { data: undefined, signal: new AbortController().signal });
    return notice(t('erasure.done'));
  }
  const { counts, hasAccount, erasedAt } = await preview(context, email);
  await report(counts, options);
  if (erasedAt) notice(t('erasure.already', { time: erasedAt.toISOString() }));
  notice(hasAccount ? t('errors.erasure_has_account') : 'Nothing has been changed. Add --yes to erase it for good');
}

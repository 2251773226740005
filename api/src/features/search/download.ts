import { requirePermission } from '#core/access/require-permission.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { withDatasets } from '#core/intel/datasets.ts';
import { loadOriginal } from '#core/intel/originals.ts';
import { selectRecords } from '#core/intel/record-reader.ts';
import { refuse } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import { sql } from '#platform/db/sql.ts';
import { downloadFile } from '#shared/contract/search.ts';
import { type OpenModule, openModule, resultIn } from './modules.ts';
import { downloadOf } from './records/present.ts';

interface File {
  name: string;
  contentType: string;
  content: Buffer;
}

/** Criminals chose the name, so nothing in it may be a path or hide its ending. */
const safeName = (name: string): string =>
  name
    .replace(/[^\w.-]+/g, '_')
    .replace(/^\.+/, '')
    .slice(-100);

function textFile(name: string, text: string): File {
  return {
    name: `${safeName(name).replace(/\.txt$/i, '')}.txt`,
    contentType: 'text/plain; charset=utf-8',
    content: Buffer.from(text),
  };
}

async function fileOf(
  { context: { corpus, vault }, datasets }: OpenModule,
  id: number,
  position?: number,
): Promise<File | undefined> {
  const [found] = withDatasets(await selectRecords<'page' | 'message'>(corpus, sql`id = ${id}`), datasets);
  if (!found || found[1].isRestricted) return undefined;
  const [{ kind, data }, dataset] = found;
  if (position === undefined) return textFile(`${kind}-${id}`, [data.title, data.text].filter(Boolean).join('\n\n'));

  const attachment = data.attachments[position];
  if (!attachment) return undefined;
  const { name, sha256 = '', text } = attachment;
  const sealed = downloadOf(attachment, dataset) === 'original' && (await loadOriginal(corpus, dataset.id, sha256));
  if (sealed)
    return {
      name: safeName(name) || sha256,
      contentType: 'application/octet-stream',
      content: vault.openBytes(sealed),
    };
  return text ? textFile(name, text) : undefined;
}

export const downloadRoute: Route = route(downloadFile, async (call) => {
  const { context, input, member } = call;
  requirePermission(member, 'search');
  const open = await openModule(call, input.segment);
  const { kind, id, source } = await resultIn(open, input.id);
  const file = kind === 'page' || kind === 'message' ? await fileOf(open, id, input.attachment) : undefined;
  if (!file) throw refuse(404, 'no_file');
  await recordActivity(context.db, member, 'fileDownloaded', { file: file.name, source: source.name });
  return file;
});

// A target has sound samples, and a `run` that reads bytes. It may refuse them, but only with an explanation.
import { addItems, emptyBatch } from '#core/ingest/batch.ts';
import { Vault } from '#platform/crypto/vault.ts';
import { memoryFile } from '#platform/files/memory-file.ts';
import { unpack } from '#platform/files/unpack.ts';
import { readCsv } from '#platform/spreadsheets/csv.ts';
import { SpreadsheetError } from '#platform/spreadsheets/error.ts';
import { extractTable } from '#platform/spreadsheets/table.ts';
import { readXls, readXlsx } from '#platform/spreadsheets/workbook.ts';
import { unzipWorkbook } from '#platform/spreadsheets/workbook-parts.ts';
import { sources } from '#sources/registry.ts';
import { ARCHIVES, CSV, XLS, XLSX } from './file-samples.ts';
import { textTargets } from './text-targets.ts';

const vault = new Vault('k'.repeat(32));
const COLUMNS = { email: { headers: ['email'], required: true } };

function checkStorable({ happenedAt }) {
  const year = happenedAt?.getUTCFullYear() ?? 2000;
  if (!(year >= 1000 && year <= 9999)) throw new Error('a date that a database cannot store');
}

/** As the reading thread does, up to the batch that it would hand to the database. Resolves to the items read. */
async function readAs(source, bytes) {
  const file = memoryFile(bytes[0] === 0x50 ? 'input.zip' : 'input', bytes);
  using unpacked = await unpack(file, '');
  let count = 0;
  for await (const { items } of source.read(unpacked?.files ?? [file], {})) {
    items.forEach(checkStorable);
    addItems(emptyBatch(), items, vault);
    count += items.length;
  }
  return count;
}

const ofSource = (source, samples) => ({ samples, run: (bytes) => readAs(source, bytes) });

function ofWorkbook(samples, read) {
  // As in the product, whatever the library throws is a damaged file.
  const damaged = () => Promise.reject(new SpreadsheetError('damaged'));
  return { samples, run: async (bytes) => extractTable(await read(bytes).catch(damaged), COLUMNS, 1000) };
}

const sourceTargets = await Promise.all(
  sources.map(async (source) => {
    const { samples } = await import(new URL('samples.fixture.ts', source.module).href);
    return [source.id, ofSource(source, samples)];
  }),
);

export const targets = {
  ...textTargets,
  csv: { samples: CSV, run: async (bytes) => extractTable([await readCsv(bytes, COLUMNS)], COLUMNS, 1000) },
  xlsx: ofWorkbook(XLSX, async (bytes) => readXlsx(await unzipWorkbook(bytes), false)),
  xls: ofWorkbook([XLS], async (bytes) => readXls(bytes, false)),
  archives: ofSource(
    sources.find(({ id }) => id === 'combo'),
    ARCHIVES,
  ),
  ...Object.fromEntries(sourceTargets),
};

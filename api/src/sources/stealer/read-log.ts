import type { Parsed } from '#core/ingest/source.ts';
import { readPasswords } from '#core/ingest/stealer-log/passwords-file.ts';
import type { Credential } from '#core/intel/credential.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { storable } from '#core/intel/storable.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { ExplainedError } from '#platform/errors.ts';
import type { InputFile } from '#platform/files/input-file.ts';
import { textOf } from '#platform/files/text-of.ts';
import { ArchiveLimitError, UnreadableArchiveError } from '#platform/files/unpack.ts';
import { addCookieHosts } from './cookie-file.ts';
import { countryOfFolder } from './country.ts';
import { infectionDate, stampOf } from './infection-date.ts';
import { type Facts, type Machine, machineOf } from './system-file.ts';

/** A log is one record, held in memory. More than this is many logs joined together. */
const MAX_LOGINS = 50_000;

export interface Log {
  folderName: string;
  facts: Facts;
  passwordFiles: InputFile[];
  cookieFiles: InputFile[];
}

export const rejectedFile = ({ name }: InputFile, reason: string): Parsed => ({
  items: [],
  rejections: [{ position: 0, reason }],
  file: name,
});

/** Whether only the file is at fault, and not the archive that it is in. */
export const isFaultOfFile = (error: unknown): boolean =>
  error instanceof ExplainedError && !(error instanceof UnreadableArchiveError || error instanceof ArchiveLimitError);

/** The machine and the moment. Where the log lacks either, its accounts stand in; file names never count. */
function identityOf(
  { hardwareId, name, userName, ip }: Machine,
  stamp: string | undefined,
  credentials: Credential[],
  hosts: string[],
): string {
  const machine = [hardwareId, name, userName].map((part) => part?.toLowerCase());
  if (stamp && (hardwareId || name)) return digest(machine, stamp.match(/\w+/g));
  const accounts = new Set(
    credentials.map(storable).map(({ login, webHost, appPackage }) => `${webHost ?? appPackage} ${login}`),
  );
  return digest(machine, stamp, ip, accounts.size > 0 ? [...accounts].sort() : hosts);
}

function deviceOf({ facts, folderName }: Log, credentials: Credential[], cookieHosts: string[]): IntelRecord<'device'> {
  const machine = machineOf(facts);
  const date = infectionDate(facts, machine.family, folderName);
  return {
    kind: 'device',
    identity: identityOf(machine, stampOf(facts), credentials, cookieHosts),
    happenedAt: date ?? new Date(),
    // So that a copy which has lost its date does not make the device undated again.
    revisedAt: date,
    data: {
      ...machine,
      country: machine.country ?? countryOfFolder(folderName),
      isDated: date !== undefined,
      cookieHosts,
    },
    credentials,
  };
}

/** Yields the log's rejections and then its device, unless nothing at all is known of it. */
export async function* readLog(log: Log): AsyncGenerator<Parsed> {
  const credentials = new Map<string, Credential>();
  const hosts = new Set<string>();

  async function* addPasswords(file: InputFile): AsyncGenerator<Parsed> {
    let isRecognised = false;
    for await (const entries of readPasswords(textOf(file))) {
      isRecognised ||= entries.length > 0;
      const rejections: Parsed['rejections'] = [];
      for (const { position, result } of entries) {
        if (typeof result === 'string') rejections.push({ position, reason: result });
        else credentials.set([result.url, result.login, result.password].join('\n'), result);
      }
      if (rejections.length > 0) yield { items: [], rejections, file: file.name };
      if (credentials.size > MAX_LOGINS) return;
    }
    if (!isRecognised) yield rejectedFile(file, 'no_logins');
  }

  for (const [index, file] of [...log.passwordFiles, ...log.cookieFiles].entries()) {
    try {
      if (index < log.passwordFiles.length) yield* addPasswords(file);
      else await addCookieHosts(textOf(file), hosts);
    } catch (error) {
      if (!isFaultOfFile(error)) throw error;
      yield rejectedFile(file, 'not_text');
    }
    if (credentials.size > MAX_LOGINS) return yield rejectedFile(file, 'log_too_large');
  }
  if (log.facts.size + credentials.size + hosts.size === 0) return;
  yield { items: [deviceOf(log, [...credentials.values()], [...hosts].sort())], rejections: [] };
}

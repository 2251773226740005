import { promisify } from 'node:util';
import type { Request, Response } from 'express';
import multer, { MulterError } from 'multer';
import { invalidField, Refusal } from '#core/refusal.ts';
import { scratchFolder } from '#platform/files/scratch.ts';

/** Reads a form with one `file` into the scratch folder. Multer deletes the file if the form fails. */
export async function receiveUpload(
  request: Request,
  response: Response,
  dataDir: string,
  maxMegabytes: number,
): Promise<void> {
  const limits = { fileSize: maxMegabytes * 2 ** 20, files: 1, fields: 20, fieldSize: 4096 };
  const readForm = multer({ dest: scratchFolder(dataDir), limits, defParamCharset: 'utf8' }).single('file');
  try {
    await promisify(readForm)(request, response);
  } catch (error) {
    if (error instanceof MulterError && error.code === 'LIMIT_FILE_SIZE') {
      throw invalidField('file', 'validation.fileTooLarge', { maximum: maxMegabytes });
    }
    // A failure of the disk is ours; any other is the form's.
    throw error instanceof Error && 'syscall' in error ? error : new Refusal(400, 'bad_request');
  }
  if (!request.file) throw invalidField('file', 'validation.fileRequired');
}

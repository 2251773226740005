import { promisify } from 'node:util';
import type { Request, Response } from 'express';
import multer, { MulterError, type Options } from 'multer';
import { Refusal } from '#core/refusal.ts';
import { scratchFolder } from '#platform/files/scratch.ts';
import { checkFile } from '#shared/contract/check-input.ts';
import type { Upload } from '#shared/contract/endpoint.ts';

const ROOM_FOR_FIELDS = 2 ** 20;

/** Reads a form with one `file` into the scratch folder. Multer deletes the file if the form fails. */
export async function receiveUpload(
  request: Request,
  response: Response,
  dataDir: string,
  upload: Upload,
): Promise<void> {
  if (Number(request.get('content-length')) > upload.maxMegabytes * 2 ** 20 + ROOM_FOR_FIELDS) {
    // Its name has not been sent yet, so it is taken to be in order.
    const fields = checkFile(upload, { name: `.${upload.extensions?.[0]}`, size: Number.POSITIVE_INFINITY });
    throw new Refusal(422, 'invalid_input', { fields });
  }
  const limits = { fileSize: upload.maxMegabytes * 2 ** 20 + 1, files: 1, fields: 20, fieldSize: 4096 };
  let name = '';
  const fileFilter: Options['fileFilter'] = (_request, file, accept) => {
    name = file.originalname;
    accept(null, true);
  };
  const readForm = multer({ dest: scratchFolder(dataDir), limits, fileFilter, defParamCharset: 'utf8' }).single('file');
  const size = await promisify(readForm)(request, response).then(
    () => request.file?.size,
    (error) => {
      if (error instanceof MulterError && error.code === 'LIMIT_FILE_SIZE') return Number.POSITIVE_INFINITY;
      // A failure of the disk is ours; any other is the form's.
      throw error instanceof Error && 'syscall' in error ? error : new Refusal(400, 'bad_request');
    },
  );
  const fields = checkFile(upload, size === undefined ? undefined : { name, size });
  if (fields.file) throw new Refusal(422, 'invalid_input', { fields });
}

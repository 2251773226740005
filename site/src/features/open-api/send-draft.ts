import { toDownload } from '#shared/client/client.ts';
import { type Draft, fieldsOf, headersOf, pathOf } from '#shared/client/draft-request.ts';
import type { Operation } from '#shared/client/operations.ts';
import { getCsrfToken } from '#shared/contract/auth.ts';
import { call, refreshQuota } from '#site/lib/api.ts';
import { saveFile } from '#site/lib/save-file.ts';

export interface Reply {
  status: number;
  text: string;
}

function formOf(draft: Draft, file: File | undefined): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fieldsOf(draft) ?? {})) form.set(name, String(value));
  if (file) form.set('file', file);
  return form;
}

/** With the key if there is one, and otherwise as the person who is signed in. A failure is a reply too. */
export async function sendDraft(
  operation: Operation,
  draft: Draft,
  { key, file }: { key: string; file?: File },
): Promise<Reply> {
  const { method, body, answer, isPaid } = operation;
  const headers = new Headers(headersOf(operation, draft));
  headers.set('accept-language', document.documentElement.lang);
  if (key) headers.set('authorization', `Bearer ${key}`);
  else headers.set('x-csrf-token', (await call(getCsrfToken, {})).csrfToken);
  if (body && !body.isUpload) headers.set('content-type', 'application/json');

  const response = await fetch(pathOf(operation, draft), {
    method,
    headers,
    body: body && (body.isUpload ? formOf(draft, file) : draft.body),
  });
  if (isPaid) refreshQuota();
  const { status } = response;
  if (!response.ok || answer) {
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status, text: isJson ? JSON.stringify(await response.json(), null, 2) : await response.text() };
  }
  const download = await toDownload(response);
  saveFile(download);
  return { status, text: download.name };
}

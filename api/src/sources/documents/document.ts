import { MAX_WHOLE_BYTES } from '#core/ingest/attachment-text.ts';
import { classify } from '#core/ingest/attachment-type.ts';
import { pageItems, type RawPage } from '#core/ingest/collected-items.ts';
import type { Parsed } from '#core/ingest/source.ts';
import { decodePage, htmlText } from '#platform/files/html-text.ts';
import { type InputFile, readStart } from '#platform/files/input-file.ts';

/** A longer text is streamed, as an attachment. */
const MAX_TEXT_BYTES = 2 * 2 ** 20;

export interface DocumentFacts extends Pick<RawPage, 'url' | 'date' | 'isUnderground'> {
  fileName: string;
  contentType?: string;
}

async function pageOf(file: InputFile, { url, fileName, contentType = '' }: DocumentFacts): Promise<RawPage> {
  const { bytesRead } = file.meter;
  const { content, isWhole } = await readStart(file, MAX_WHOLE_BYTES);
  const { type, form } = await classify(content);
  const isHtml = form === 'html' || (form === 'text' && (/html/i.test(contentType) || /\.html?$/i.test(fileName)));
  const title = url ? undefined : fileName;
  if (isHtml && isWhole) {
    const page = htmlText(await decodePage(content, contentType), url);
    return { ...page, title: page.title ?? title };
  }
  if (form === 'text' && type === 'document' && content.length <= MAX_TEXT_BYTES)
    return { title, text: await decodePage(content, contentType) };
  file.meter.bytesRead = bytesRead;
  return { title: fileName, text: '', attachments: [{ name: fileName, file }] };
}

/** Text or HTML as a page; any other file as a page with that one attachment. */
export async function* readDocument(file: InputFile, facts: DocumentFacts, position = 0): AsyncGenerator<Parsed> {
  yield* pageItems({ ...facts, ...(await pageOf(file, facts)) }, position);
}

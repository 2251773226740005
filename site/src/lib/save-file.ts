export interface Download {
  name: string;
  contentType: string;
  content: Uint8Array | string;
}

export function saveFile({ name, contentType, content }: Download): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: contentType }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export const fileTypes = [
  'image',
  'document',
  'executable',
  'compressed',
  'email',
  'audio',
  'blueprint',
  'other',
] as const;
export type FileType = (typeof fileTypes)[number];

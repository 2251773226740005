import { column, organisationTable, type Row } from '#platform/db/table.ts';

/** No digest is this, so it marks the product that the sample data watches. */
export const SAMPLE_FINGERPRINT = 'sample';

/** One of the two names may be empty. */
export type WatchedProduct = Row<{
  id: number;
  organisationId: number;
  /** The same for every spelling of the names. */
  fingerprint: string;
  vendor: string;
  product: string;
  createdAt: Date;
}>;

export const watchedProducts = organisationTable<WatchedProduct>('product_watches', {
  id: column.id(),
  fingerprint: column.text(),
  vendor: column.text(),
  product: column.text(),
  createdAt: column.createdAt(),
});

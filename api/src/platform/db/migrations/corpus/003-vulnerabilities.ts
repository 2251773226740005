import type { Migration } from '../../schema.ts';
import { BIGINT, INTEGER, id, keyPart, required, SMALLINT, STRING } from '../columns.ts';

export const vulnerabilities: Migration = {
  name: '003-vulnerabilities',
  async up(schema) {
    await schema.createTable(
      'cve_reports',
      {
        id: id(),
        cve_id: required(BIGINT),
        dataset_id: required(BIGINT),
        kind: required(STRING(16)),
        revised_at: required(BIGINT),
        issued_at: required(BIGINT),
        arrived_at: required(BIGINT),
        seen_at: required(BIGINT),
        changes: required('MEDIUMTEXT'),
        data: required('MEDIUMTEXT'),
      },
      [
        { name: 'cve_reports_by_cve', fields: ['cve_id', 'dataset_id'], unique: true },
        { name: 'cve_reports_by_dataset', fields: ['dataset_id'] },
        { name: 'cve_reports_by_age', fields: ['kind', 'seen_at'] },
      ],
    );
    await schema.createTable(
      'epss_scores',
      {
        cve_id: keyPart(BIGINT),
        dataset_id: keyPart(BIGINT),
        score: required(INTEGER),
        percentile: required(INTEGER),
        scored_at: required(BIGINT),
        seen_at: required(BIGINT),
      },
      [{ name: 'epss_scores_by_age', fields: ['dataset_id', 'seen_at'] }],
    );

    await schema.createTable(
      'cves',
      {
        id: id(),
        revision: required(BIGINT),
        published_at: required(BIGINT),
        news_at: required(BIGINT),
        is_rejected: required(SMALLINT),
        score: required(SMALLINT),
        severity: required(STRING(8)),
        exploitation: required(SMALLINT),
        epss: required(INTEGER),
        priority: required(BIGINT),
      },
      [
        { name: 'cves_by_revision', fields: ['revision', 'news_at'] },
        { name: 'cves_by_priority', fields: ['priority'] },
        { name: 'cves_by_time', fields: ['published_at'] },
      ],
    );
    await schema.createTable(
      'cve_products',
      {
        id: id(),
        cve_id: required(BIGINT),
        vendor: required(STRING(100)),
        product: required(STRING(100)),
        affected: required('MEDIUMTEXT'),
      },
      [
        { name: 'cve_products_by_vendor', fields: ['vendor', 'product', 'cve_id'] },
        { name: 'cve_products_by_product', fields: ['product', 'vendor', 'cve_id'] },
        { name: 'cve_products_by_cve', fields: ['cve_id'] },
      ],
    );
    await schema.createTextIndex('cve_text');
  },
};

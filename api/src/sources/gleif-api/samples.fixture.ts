import { leiRecord, relationshipRecord } from '#test/company-fixtures.ts';

export const samples = [{ data: [leiRecord(1, 'PT Contoh'), relationshipRecord(1, 2)] }];

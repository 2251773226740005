import { entityFile, relationshipFile } from '#test/company-fixtures.ts';

export const samples = [entityFile([1, 'PT Contoh']), relationshipFile([1, 2])];

import { samples as documents } from '../documents/samples.fixture.ts';

export const samples = documents.slice(0, 2);

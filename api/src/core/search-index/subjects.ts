import { companiesSubject } from './companies.ts';
import type { Subject } from './indexes.ts';
import { recordsSubject } from './records.ts';

export const subjects: Subject[] = [recordsSubject, companiesSubject];

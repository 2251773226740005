import { epssFile } from '#test/cve-fixtures.ts';
import { DATE } from '#test/fuzz/file-samples.ts';

export const samples = [epssFile(DATE, 'CVE-2099-0001,0.5,0.9')];

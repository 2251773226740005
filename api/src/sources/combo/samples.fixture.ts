import { CREDENTIAL_LINES } from '#test/fuzz/text-targets.ts';

export const samples = [...CREDENTIAL_LINES.slice(0, 2), Buffer.from(`\ufeff${CREDENTIAL_LINES[0]}`, 'utf16le')];

import { refang } from '#shared/indicators/defang.ts';
import { type Edit, edited } from '#shared/indicators/secrets.ts';
import type { ComboLine } from './combo-line.ts';
import type { Finder } from './found.ts';
import { isHeaderWithoutPassword, readHeader } from './header.ts';
import { readLoose } from './loose-line.ts';
import { readSpaced } from './spaced-line.ts';
import { readTight } from './tight-line.ts';

const SHORTEST_RUN = 3;

function readComboLine(line: string): ComboLine | undefined {
  const plain = /[[({]/.test(line) ? refang(line) : line;
  // In `host:3389@DOMAIN\name;password`, the first separator does not end the site.
  return (
    (/:\d+@[\w.-]+\\/.test(plain) ? readSpaced(plain) : undefined) ??
    readTight(plain) ??
    readSpaced(plain) ??
    readLoose(plain)
  );
}

/** Combo lines, alone, in a list or in a sentence. */
export const takeLines: Finder = (text, found) => {
  const edits: Edit[] = [];
  let run: (ComboLine & { start: number; end: number })[] = [];
  let isList = false;
  let isOtherTable = false;
  const endRun = (): void => {
    const likely = new Set(run.filter((line) => line.certainty === 'likely').map((line) => line.credentials[0]?.login));
    if (isList || (run.length >= SHORTEST_RUN && likely.size * 2 >= run.length))
      for (const { credentials, masked, start, end } of run) {
        for (const credential of credentials) found.push(credential);
        edits.push({ start, end, text: masked });
      }
    run = [];
  };

  for (const { index: start, 0: line } of text.matchAll(/^.*/gm)) {
    // `^` also matches between a carriage return and its line feed.
    if (line === '' && text[start - 1] === '\r' && text[start] === '\n') continue;
    const isRow = isOtherTable && !/@[\w.-]{1,253}:/.test(line);
    const combo = !isRow && /[:;|@\t]|\.\w{1,63} {1,8}(?:root|admin)/.test(line) ? readComboLine(line) : undefined;
    if (combo) run.push({ ...combo, start, end: start + line.length });
    isList ||= combo?.certainty === 'sure';
    if (run.length > 0 && (isList || !combo)) endRun();
    if (combo) continue;
    isList = line.length < 64 && readHeader(line) === 'usable';
    isOtherTable = (isOtherTable && line.includes('@')) || isHeaderWithoutPassword(line);
  }
  endRun();
  return edited(text, edits);
};

import { labelIfSample } from '#core/sample-label.ts';
import { paragraph } from '#platform/pdf/blocks.ts';
import { ink } from '#platform/pdf/style.ts';
import type { Cell, Column } from '#platform/pdf/table.ts';
import type { Severity } from '#shared/catalog/findings.ts';
import type { Writer } from './material.ts';

export const severityCell = ({ t }: Writer, severity: Severity): Cell => ({
  text: t(`findings.severity.${severity}`),
  colour: ink[severity],
  bold: true,
});

export const mutedCell = (text: string): Cell => ({ text, colour: ink.muted });

export const numberColumn = (header: string, share = 1): Column => ({ header, share, align: 'right' });

export const labelled = ({ t }: Writer, text: string, item: { isSample: boolean }): string =>
  labelIfSample(text, item, t);

export const note = ({ canvas }: Writer, text: string): void =>
  paragraph(canvas, text, { size: 8.5, colour: ink.muted });

/** A list is never cut short in silence. */
export function noteIfCut(writer: Writer, shown: number, total: number): void {
  if (total > shown) note(writer, writer.say('cut', { shown, total }));
}

/** A report is kept for good and passed around, so it holds nobody's address, and nothing from a link's query. */
export const withoutIdentities = (text: string): string =>
  text.replace(/[^\s/@]+@(?=\S)/g, '…@').replace(/(?<=\S)[?#][^\s=]*=\S*/g, '?…');

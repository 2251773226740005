import { bullets, heading, paragraph } from '#platform/pdf/blocks.ts';
import { ink } from '#platform/pdf/style.ts';
import { type Cell, table } from '#platform/pdf/table.ts';
import { durationName } from '#shared/catalog/report-words.ts';
import { sourceTopics } from '#shared/catalog/reports.ts';
import type { SourceStanding } from '../figures/sources.ts';
import type { Material, Writer } from './material.ts';

const COLOURS: Record<SourceStanding['state'], string> = {
  current: ink.good,
  late: ink.medium,
  interrupted: ink.medium,
  failing: ink.critical,
  stale: ink.critical,
  sample: ink.high,
};

function cellsOf({ t, say, date }: Writer, standing: SourceStanding): Cell[] {
  const { feed, datasetCount, state, outageHours, firstAt, lastSuccessAt } = standing;
  const values = { date: firstAt ? date(firstAt) : '', time: durationName(outageHours, t) };
  return [
    feed ?? (state === 'sample' ? t('common.sample') : say('sources.files', { count: datasetCount })),
    { text: say(`sources.states.${state}`, values), bold: true, colour: COLOURS[state] },
    lastSuccessAt ? date(lastSuccessAt) : t('common.never'),
  ];
}

export function writeCoverage(writer: Writer, { sources, figures }: Material): void {
  const { canvas, t, say } = writer;
  heading(canvas, say('sources.title'), 2, 150);
  paragraph(canvas, say('sources.intro'));
  bullets(
    canvas,
    figures.coverage.gaps.map((gap) => t(`reports.gaps.${gap}`)),
    { size: 9.5 },
  );
  const missing = ['–', { text: t('reports.topicStates.missing'), bold: true, colour: ink.critical }, '–'];
  table(
    canvas,
    Object.entries({ topic: 2.6, source: 2.3, state: 2.5, last: 1.7 }).map(([name, share]) => ({
      header: say(`sources.${name}`),
      share,
    })),
    sourceTopics.flatMap((topic) => {
      const own = sources.filter((standing) => standing.topic === topic).map((standing) => cellsOf(writer, standing));
      return (own.length > 0 ? own : [missing]).map((cells) => [t(`reports.topics.${topic}`), ...cells]);
    }),
  );
}

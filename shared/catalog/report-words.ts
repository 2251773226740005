// A period's figures in words, the same on screen, in the PDF and in mail.
import type { Period, ReportFigures } from '../contract/reports.ts';
import type { Locale, MessageValues, Translate } from './locales.ts';
import { dateLocaleOf } from './locales.ts';
import { sourceTopics, type TrendStep, type WatchGap } from './reports.ts';

const formatOf = (locale: Locale, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat(dateLocaleOf(locale), { ...options, timeZone: 'UTC' });

/** A whole month goes by its name. */
export function periodName({ from, to }: Period, locale: Locale): string {
  const [first, last] = [new Date(from), new Date(to)];
  const monthEnd = Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + 1, 0);
  if (first.getUTCDate() === 1 && last.getTime() === monthEnd)
    return formatOf(locale, { month: 'long', year: 'numeric' }).format(first);
  const format = formatOf(locale, { day: 'numeric', month: 'long', year: 'numeric' });
  return format.formatRange(first, last).replace(/\s/g, ' ');
}

const STEP_FORMATS: Record<TrendStep, Intl.DateTimeFormatOptions> = {
  day: { day: 'numeric', month: 'short' },
  week: { day: 'numeric', month: 'short' },
  month: { month: 'short', year: 'numeric' },
  year: { year: 'numeric' },
};

export const stepName = (day: string, step: TrendStep, locale: Locale): string =>
  formatOf(locale, STEP_FORMATS[step]).format(new Date(day));

export function durationName(hours: number | null, t: Translate): string {
  if (hours === null) return '–';
  if (hours < 1) return t('reports.duration.underAnHour');
  return hours < 48
    ? t('reports.duration.hours', { count: Math.round(hours) })
    : t('reports.duration.days', { count: Math.round(hours / 24) });
}

export const sumOf = (counts: Record<string, number>): number => Object.values(counts).reduce((a, b) => a + b, 0);

const directionOf = (now: number, before: number): string => (now > before ? 'up' : now < before ? 'down' : 'same');

const weakTopics = ({ coverage }: ReportFigures): number =>
  sourceTopics.filter((topic) => coverage.topics[topic] !== 'watched').length;

const PRESSING_GAPS: WatchGap[] = ['no-domain', 'unsubscribed', 'not-run'];

type Sentence = string | false | null;

const joined = (sentences: Sentence[]): string => sentences.filter(Boolean).join(' ');

/** What happened, and what changed against the period before. */
export function summaryOf(figures: ReportFigures, t: Translate, locale: Locale): string[] {
  const { found, previous, resolution, openAtStart, openAtEnd, incidents, suppliers, assets } = figures;
  const say = (key: string, values?: MessageValues): string => t(`reports.summary.${key}`, values);
  const counted = (key: string, count: number): Sentence => count > 0 && say(key, { count });
  const [commonest] = found.byKind;
  const earlierMedian = previous?.resolution.medianHours ?? null;

  const paragraphs: Sentence[][] = [
    [
      found.total > 0
        ? say('found', { count: found.total, urgent: found.bySeverity.critical + found.bySeverity.high })
        : say(weakTopics(figures) === 0 ? 'nothing' : 'nothingSeen'),
      previous
        ? say(`against.${directionOf(found.total, previous.found)}`, {
            before: previous.found,
            period: periodName(previous.period, locale),
          })
        : say('noComparison'),
    ],
    [
      commonest ? say('commonest', { kind: t(`findings.kind.${commonest.kind}`), total: commonest.total }) : null,
      counted('historical', found.historical),
    ],
    [
      resolution.count > 0
        ? say('resolved', { count: resolution.count, time: durationName(resolution.medianHours, t) })
        : openAtStart + found.total > 0 && say('noneResolved'),
      resolution.count > 0 && earlierMedian !== null && say('resolvedBefore', { time: durationName(earlierMedian, t) }),
      openAtStart + openAtEnd > 0 && say(`open.${directionOf(openAtEnd, openAtStart)}`, { openAtStart, openAtEnd }),
    ],
    [counted('incidents', incidents.total) || say('noIncident'), counted('lateNotices', incidents.lateNotices)],
    [
      counted('suppliersWorse', suppliers.worse),
      counted('assetsWorse', assets.worse),
      counted('assetsBetter', assets.better),
      counted('assetsUnscanned', assets.unscanned),
    ],
  ];
  return paragraphs.map(joined).filter(Boolean);
}

/** The most pressing first. */
export function decisionsOf(figures: ReportFigures, t: Translate): string[] {
  const { now, incidents, suppliers, coverage } = figures;
  const counted = (key: string, count: number): Sentence => count > 0 && t(`reports.decisions.${key}`, { count });
  const paragraphs: Sentence[][] = [
    [counted('overdueNotices', incidents.overdueNotices), counted('runningNotices', incidents.runningNotices)],
    [counted('urgent', now.bySeverity.critical + now.bySeverity.high), counted('unassigned', now.unassignedUrgent)],
    [counted('overdue', now.overdue)],
    [counted('suppliers', suppliers.atRisk)],
    [
      counted('topics', weakTopics(figures)),
      ...coverage.gaps.filter((gap) => PRESSING_GAPS.includes(gap)).map((gap) => t(`reports.decisions.${gap}`)),
    ],
  ];
  return paragraphs.map(joined).filter(Boolean);
}

import type { z } from 'zod';
import { requirePermission } from '#core/access/require-permission.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { audienceOf } from '#core/intel/restricted.ts';
import { leftOutRows } from '#core/paging.ts';
import { sourceNames } from '#core/sample-label.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { type Route, route } from '#http/route.ts';
import { translator } from '#platform/i18n.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import { MINUTE } from '#platform/time.ts';
import type { Translate } from '#shared/catalog/locales.ts';
import { type CheckedIndicator, checkText, exportCheck, extractFromText } from '#shared/contract/osint.ts';
import { defang } from '#shared/indicators/defang.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import { checkIndicators } from './bulk-check.ts';
import { listNames } from './subject.ts';

const extractions = rateLimit('osint.extractions', 600, MINUTE);
const checks = rateLimit('osint.checks', 30, MINUTE);

/** Defanged, because a spreadsheet program makes links of addresses. */
const rowOf = ({ value, type, result, names, sources }: CheckedIndicator, t: Translate): string[] => [
  defang(value),
  t(`search.types.${type}.title`),
  t(`osint.results.${result}`),
  defang(names.join(', ')),
  sourceNames(sources, t),
];

export const bulkRoutes: Route[] = [
  route(extractFromText, async ({ context, input, member }) => {
    await extractions.spend(context, String(member.organisationId));
    const lists: z.input<typeof extractFromText.output> = {
      urls: [],
      domains: [],
      emails: [],
      ips: [],
      hashes: [],
      cves: [],
    };
    for (const { type, value } of extractIndicators(input.text)) {
      const name = listNames[type];
      if (name) lists[name].push(value);
    }
    return lists;
  }),

  route(checkText, async ({ context, input, member }) => {
    await checks.spend(context, String(member.organisationId));
    return checkIndicators(context.corpus, input.text, { reader: audienceOf(member) });
  }),

  route(exportCheck, async ({ context, input: { text, format }, member, locale }) => {
    requirePermission(member, 'search');
    await checks.spend(context, String(member.organisationId));
    const t = translator(locale);
    const { items, leftOut } = await checkIndicators(context.corpus, text, {
      reader: audienceOf(member),
      isExport: true,
    });
    const rows = [
      ['indicator', 'type', 'result', 'names', 'sources'].map((name) => t(`osint.fields.${name}`)),
      ...items.map((item) => rowOf(item, t)),
      ...leftOutRows(leftOut, t),
    ];
    await recordActivity(context.db, member, 'feedExported', { rows: items.length, feed: 'OSINT' });
    return spreadsheetFile('ronda-osint', format, rows);
  }),
];

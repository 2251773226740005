import { translator } from '#platform/i18n.ts';
import { headlineOf } from '#shared/catalog/finding-words.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { PresentedFinding } from '../findings/present.ts';
import type { Notice } from './notice.ts';

/** Common web frameworks refuse a body of over 100 kB, on every retry. The counts still say how many there are. */
const MAX_BYTES_OF_FINDINGS = 90_000;

function fitting<Item>(items: Item[]): Item[] {
  let bytes = 0;
  return items.filter((item) => {
    bytes += Buffer.byteLength(JSON.stringify(item));
    return bytes <= MAX_BYTES_OF_FINDINGS;
  });
}

/** It has no evidence. Of a finding that is not among the `passable` it says only that there is one. */
export function webhookBody(
  { purpose, organisation, fresh, earlier }: Notice,
  locale: Locale,
  link: string,
  passable: PresentedFinding[],
): object {
  const t = translator(locale);
  const findings = [...fresh.named, ...earlier.named].map((finding) => {
    const told = passable.find(({ id }) => id === finding.id);
    const { id, kind, severity, status, subject, reasons, sources, isHistorical, isSample, happenedAt } =
      told ?? finding;
    return {
      ...{ id, kind, severity, status, isHistorical, isSample },
      ...(told ? { subject, headline: headlineOf(told, t), reasons, sources, happenedAt } : { isRestricted: true }),
      isNew: fresh.named.includes(finding),
      url: `${link}?id=${id}`,
    };
  });
  return {
    type: `findings.${purpose}`,
    timestamp: new Date(),
    data: {
      organisation: { id: organisation.id, name: organisation.name },
      newCount: fresh.count,
      earlierCount: earlier.count,
      findings: fitting(findings),
      url: link,
    },
  };
}

import { reasonsOf } from '#shared/catalog/finding-words.ts';
import { formatIfDay } from '#shared/catalog/locales.ts';
import type { Finding } from '#shared/contract/findings.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from './island.tsx';

type Details = Record<string, string | number>;

interface EvidenceWords {
  reasons(finding: Pick<Finding, 'reasons'>): string[];
  fact(value: string): string;
  /** The values of an entry in the activity log. */
  details(values: Details): Details;
}

/** Stored text as the screen shows it, with its days written like any other date. */
export function useEvidenceWords(): EvidenceWords {
  const { t, locale } = usePage();
  const local = (value: string): string => formatIfDay(value, locale);
  return {
    reasons: (finding) => reasonsOf(finding, t, locale),
    fact: (value) => defang(local(value)),
    details: (values) =>
      Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, typeof value === 'string' ? local(value) : value]),
      ),
  };
}

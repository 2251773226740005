import { reasonsOf } from '#shared/catalog/finding-words.ts';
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

const isDay = (value: string): boolean => /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));

/** Reasons and facts are stored as text, a day among them as 2026-02-01. On screen it is written like any other date. */
export function useEvidenceWords(): EvidenceWords {
  const { t, date } = usePage();
  const local = (value = ''): string => (isDay(value) ? date(value) : value);
  return {
    reasons: ({ reasons }) => reasonsOf({ reasons: reasons.map((each) => ({ ...each, value: local(each.value) })) }, t),
    fact: (value) => defang(local(value)),
    details: (values) =>
      Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, typeof value === 'string' ? local(value) : value]),
      ),
  };
}

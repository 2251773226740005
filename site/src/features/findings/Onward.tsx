import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '#shared/contract/findings.ts';
import { usePage } from '#site/lib/island.tsx';

/** On to the part of that screen which has it. */
function originOf({ kind, evidence: { path } }: Finding): string | undefined {
  if (!path) return undefined;
  if (kind === 'lookalike') return `${path}&open=1`;
  if (kind === 'asset-vulnerability') return `${path}&tab=vulnerabilities`;
  return kind.startsWith('asset-') ? `${path}&tab=problems` : path;
}

/** The screens on which a finding's steps are carried out. */
export function Onward({ finding }: { finding: Finding }): ReactNode {
  const { subject, reasons } = finding;
  const { t, can, href } = usePage();
  const has = (...codes: string[]): boolean => reasons.some(({ code }) => codes.includes(code));
  const address = encodeURIComponent(subject);
  // A login that is no email address may be a password in the wrong field, so it stays out of a URL.
  const isAddress = has('staff-address', 'customer-address');
  const ways: [label: string, path: string | false | undefined][] = [
    ['findings.openOrigin', originOf(finding)],
    [
      'findings.openDevice',
      has('infected-device') && isAddress && can('search') && `/dashboard/dark-web?module=cds&query=${address}`,
    ],
    ['findings.openPerson', has('staff-address', 'target-email') && `/dashboard/breach-alert?email=${address}`],
  ];
  const links = ways.flatMap(([label, path]) =>
    path ? (
      <a key={label} className="button button-outline" href={href(path)}>
        {t(label)}
        <ArrowRight size={16} aria-hidden />
      </a>
    ) : (
      []
    ),
  );
  return links.length > 0 && <div className="row">{links}</div>;
}

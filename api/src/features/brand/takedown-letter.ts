import type { Listing } from '#core/brand/listings.ts';
import type { LookalikeFields } from '#core/brand/lookalikes.ts';
import { isRestricted } from '#core/intel/restricted.ts';
import { translator } from '#platform/i18n.ts';
import { formatDate, type Locale } from '#shared/catalog/locales.ts';
import type { Takedown } from '#shared/contract/brand.ts';
import { defang } from '#shared/indicators/defang.ts';

const MOST_LISTINGS = 5;

interface Letter {
  lookalike: LookalikeFields;
  listings: Listing[];
  to: 'registrar' | 'network';
  locale: Locale;
  sender: { name: string; email: string; organisation: string };
  /** Only a verified one is called the organisation's. */
  officialDomain: string | undefined;
}

/** It states only what was seen, with dates, and defangs addresses so that mail filters let it through. */
export function writeTakedown({ lookalike, listings, to, locale, sender, officialDomain }: Letter): Takedown {
  const t = translator(locale);
  const { records, page, certificate, contacts, checkedAt, brand } = lookalike;
  const say = (line: string, values: Record<string, string | undefined> = {}): string =>
    t(`brand.letter.${line}`, { ...sender, brand, target: defang(lookalike.subject), ...values });
  const day = (date: Date | string): string => formatDate(date, locale, 'UTC');
  const time = (date: Date | string): string => formatDate(date, locale, 'UTC', true);
  const recordLine = (line: string, values: string[] = []): string | null | false =>
    values.length > 0 && checkedAt && say(line, { value: defang(values.join(', ')), date: time(checkedAt) });
  const site = lookalike.servesSite ? page : null;

  const evidence = [
    lookalike.unicode && say('unicode', { value: defang(lookalike.unicode) }),
    contacts?.registeredAt && say('registered', { date: day(contacts.registeredAt) }),
    recordLine('addresses', records?.addresses),
    recordLine('mail', records?.mailServers),
    site && say('site', { value: defang(site.url), date: time(site.seenAt) }),
    site?.title && say('title', { value: defang(site.title) }),
    site?.redirectsTo && say('redirect', { value: defang(site.redirectsTo) }),
    site?.namesBrand && say('named'),
    lookalike.asksForPassword && say('login'),
    certificate && say('certificate', { value: certificate.issuer, date: day(certificate.validFrom) }),
    ...listings
      .filter((listing) => !isRestricted(listing))
      .slice(-MOST_LISTINGS)
      .map(([{ data, firstSeen }, { name }]) =>
        say('listed', { source: name, value: defang(data.value), date: day(new Date(firstSeen)) }),
      ),
  ].filter(Boolean);
  const paragraphs = [
    lookalike.isSample && say('sample'),
    say('greeting'),
    [say('complaint'), officialDomain && say('official', { value: officialDomain })].filter(Boolean).join(' '),
    evidence.length > 0 && [say('evidence'), ...evidence.map((line) => `- ${line}`)].join('\n'),
    say(`request.${to}`),
    say('closing'),
  ];
  return {
    locale,
    recipient: contacts?.[to]?.abuseEmail ?? '',
    subject: say('subject', { target: defang(lookalike.subject.slice(0, 100)) }).slice(0, 400),
    body: paragraphs.filter(Boolean).join('\n\n'),
  };
}

// Invented files in the threat feeds' formats.
import { daysAgo } from './fixtures.ts';

export const stamp = (days) => daysAgo(days).toISOString().slice(0, 19).replace('T', ' ');
export const uuid = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

/** As abuse.ch writes a table: a banner, the names in a comment, and a space before each quote. */
export function abuseTable(rows, { updated = stamp(0), footer = `# Number of entries: ${rows.length}` } = {}) {
  const line = (cells) => cells.map((cell) => `"${cell}"`).join(', ');
  const banner = ['########', `# Last updated: ${updated} UTC   #`, '#', `# ${line(Object.keys(rows[0]))}`];
  return [...banner, ...rows.map((row) => line(Object.values(row))), footer].join('\r\n');
}

export const ioc = (ioc_id, ioc_value, ioc_type, more = {}) => ({
  first_seen_utc: '2026-03-01 20:00:00',
  ioc_id,
  ioc_value,
  ioc_type,
  fk_malware: 'win.cobalt_strike',
  tags: 'None',
  ...more,
});

export const mispEvent = (number, Attribute, more = {}) => ({
  Event: { uuid: uuid(number), info: 'Operasi Uji', date: '2026-01-05', timestamp: '1767600000', Attribute, ...more },
});

export const stixIndicator = (number, pattern, more = {}) => ({
  type: 'indicator',
  id: `indicator--${uuid(number)}`,
  pattern,
  pattern_type: 'stix',
  valid_from: '2026-01-05T00:00:00Z',
  modified: '2026-01-05T00:00:00Z',
  ...more,
});

export const rssFeed = (...items) =>
  `<?xml version="1.0"?><rss version="2.0"><channel><title>Kabar</title><link>https://kabar.example/</link>${items
    .map((item) => `<item>${item}</item>`)
    .join('')}</channel></rss>`;

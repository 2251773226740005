import { DATE } from '#test/fuzz/file-samples.ts';
import { mispEvent } from '#test/threat-fixtures.ts';

const attributes = [
  {
    type: 'domain|ip',
    value: 'c2.example|192.0.2.1',
    to_ids: true,
    timestamp: '1767600000',
    Tag: [{ name: 'tlp:amber' }],
  },
  { type: 'url', value: 'palsu[.]example/masuk', first_seen: DATE },
];

export const samples = [
  mispEvent(1, attributes, {
    Tag: [{ name: 'misp-galaxy:threat-actor="Geng"' }],
    Object: [{ name: 'file', Attribute: [{ type: 'sha256', value: 'ab'.repeat(32) }] }],
  }),
];

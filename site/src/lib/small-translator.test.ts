import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { locales } from '#shared/catalog/locales.ts';
import { translator } from './i18n.ts';
import { islandMessages, LEFT_OUT } from './island-messages.ts';
import { wordsFor } from './messages.ts';
import { smallTranslator } from './small-translator.ts';

test.each(locales)("in %s, every message reads as i18next's does", (locale) => {
  const { messages } = wordsFor(locale, ['']);
  const names = Object.values(messages).flatMap((text) => text.match(/(?<=\{\{)\w+(?=\}\})/g) ?? []);
  const amounts = Object.values(messages).flatMap((text) => text.match(/(?<=\{\{)\w+(?=, number)/g) ?? []);
  const values = {
    ...Object.fromEntries(names.map((name) => [name, '<b> {{count}} $&'])),
    ...Object.fromEntries(amounts.map((name) => [name, 1234.5])),
    duty: 'pdp-authority',
    reason: 'denied',
  };
  const keys = Object.keys(messages).map((key) => key.replace(/_(one|other)$/, ''));
  const allBy = (t) => [
    ...[0, 1, 12_345].flatMap((count) => keys.map((key) => t(key, { ...values, count }))),
    t('no.such'),
    t('no.such', { defaultValue: '{{name}}', name: 'Hobi' }),
    t('common.page'),
    t('common.removeTitle', { name: '$t(common.close)' }),
  ];
  expect(keys.length).toBeGreaterThan(2000);
  expect(allBy(smallTranslator(locale, messages))).toEqual(allBy(translator(locale)));
});

test('no island asks for a message that is left out of its script', () => {
  const sent = islandMessages('en');
  const leftOut = Object.keys(wordsFor('en', ['']).messages).filter((key) => !(key in sent));
  const starts = LEFT_OUT.filter((start) => leftOut.some((key) => key.startsWith(start)));
  const asking = globSync('{site/src,shared}/**/*.{ts,tsx}').filter(
    (file) =>
      !/\.test\.|features\/(checker|home|publications)\//.test(file) &&
      new RegExp(`['\`](${starts.join('|')})\\.`).test(readFileSync(file, 'utf8')),
  );
  expect(starts).toContain('letters');
  expect(asking).toEqual([]);
});

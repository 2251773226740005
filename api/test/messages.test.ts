import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readMessages, translator } from '#platform/i18n.ts';
import { activityTopics, describeActivity } from '#shared/catalog/activity.ts';
import { apiTopics } from '#shared/catalog/api-topics.ts';
import { fileTypes } from '#shared/catalog/attachments.ts';
import { scanFailures } from '#shared/catalog/attack-surface.ts';
import { deliveryProblems } from '#shared/catalog/channels.ts';
import { findingKinds, findingStatuses, reasonCodes, severities } from '#shared/catalog/findings.ts';
import { MESSAGE_FOLDERS } from '#shared/catalog/messages.ts';
import { searchModules, searchTypeGroups, searchTypeKey } from '#shared/catalog/modules.ts';
import { paidActions } from '#shared/catalog/paid-actions.ts';
import { runProblems } from '#shared/catalog/patrols.ts';
import { permissions } from '#shared/catalog/permissions.ts';
import { limits } from '#shared/catalog/plans.ts';
import { readyMadeDetections } from '#shared/catalog/ready-made-detections.ts';
import { signOnProblems } from '#shared/catalog/single-sign-on.ts';
import { connectionIds } from '#shared/contract/connections.ts';
import { feedSources } from '#sources/registry.ts';
import { captured, keyPatterns, loadChoices } from '#test/message-use.ts';
import { jobs } from '../src/features/registry.ts';

const flatten = (value, key) =>
  typeof value === 'string'
    ? [[key, value]]
    : Object.entries(value).flatMap(([name, inner]) => flatten(inner, `${key}.${name}`));

/** Indonesian has no singular form, so a plural counts once. */
function messagesOf(locale) {
  const entries = Object.entries(readMessages(locale)).flatMap(([name, messages]) => flatten(messages, name));
  return new Map(
    entries.filter(([key]) => !key.endsWith('_one')).map(([key, text]) => [key.replace(/_other$/, ''), text]),
  );
}

const [english, indonesian] = [messagesOf('en'), messagesOf('id')];
const keys = [...english.keys()];
const patterns = keyPatterns(Object.keys(readMessages('en')));
const matcherOf = (pattern, value) => new RegExp(`^${pattern.split('*').map(RegExp.escape).join(`(${value})`)}$`);
const withoutBlanks = (text) => text.replace(/\$t\(.*?\)|\{\{.*?\}\}/g, '');

test('both languages have the same messages, with the same placeholders', () => {
  const placeholders = (messages) =>
    Object.fromEntries([...messages].map(([key, text]) => [key, (text.match(/\{\{.+?\}\}/g) ?? []).sort()]));
  expect(placeholders(indonesian)).toEqual(placeholders(english));
});

test('each message is written once, in a file that is named for the first part of its key', () => {
  const written = globSync(`${MESSAGE_FOLDERS}/en/*.json`).flatMap((file) =>
    flatten(JSON.parse(readFileSync(file, 'utf8')), path.basename(file, '.json')).map(([key]) => key),
  );
  expect(written.filter((key, index) => written.indexOf(key) < index)).toEqual([]);
  expect(globSync(`${MESSAGE_FOLDERS}/*/*.*.json`)).toEqual([]);
});

test('every message that the source asks for exists', () => {
  const wanted = [
    ...captured(/\bt\(\s*'([\w.-]+)'/g),
    ...captured(/\bt\(([^,()`]*\?[^,()`]*)[,)]/g).flatMap((choice) => choice.match(/(?<=[?:]\s+')[\w.-]+/g) ?? []),
    ...captured(/(?:\bkey: |invalidField\([^,]+, )'(\w+\.[\w.-]+)'/g),
    ...captured(/\breason: '(\w+)'/g, /sources|ingest/).map((reason) => `sources.rejections.${reason}`),
    ...captured(/SpreadsheetError\('(\w+)'/g).map((reason) => `spreadsheet.${reason}`),
    ...captured(/\bscreen(?:: '|=")([\w.-]+)/g).map((screen) => `${screen}.title`),
    ...[...scanFailures, ...signOnProblems].map((code) => `errors.${code}`),
    ...Object.keys(apiTopics).map((name) => `openApi.topics.${name}`),
    ...captured(/'(validation\.[\w.]+)'/g),
    ...captured(/\brefuse\(\d+, '(\w+)'/g).map((code) => `errors.${code}`),
    ...Object.entries(activityTopics).flatMap(([topic, actions]) => [
      `activity.topics.${topic}`,
      ...actions.map((action) => `activity.actions.${action}`),
    ]),
    ...permissions.map((name) => `team.permissionNames.${name.replace('.', '-')}`),
    ...limits.flatMap((name) => [`subscription.limits.${name}`, `errors.limit_${name}`]),
    ...jobs.map(({ name }) => `installation.jobNames.${name}`),
    ...severities.map((name) => `findings.severity.${name}`),
    ...findingStatuses.map((name) => `findings.status.${name}`),
    ...reasonCodes.map((name) => `findings.reasons.${name}`),
    ...findingKinds.flatMap((name) => [
      `findings.kind.${name}`,
      `findings.headline.${name}`,
      `findings.advice.${name}.3`,
    ]),
    ...runProblems.map((name) => `patrol.problems.${name}`),
    ...Object.keys(readyMadeDetections).map((name) => `patrol.readyMade.${name}.name`),
    ...deliveryProblems.map((name) => `alerts.problems.${name}`),
    ...connectionIds.map((name) => `connections.${name}.text`),
    ...Object.keys(searchTypeGroups).map((name) => `search.typeGroups.${name}`),
    ...fileTypes.map((name) => `search.fileTypes.${name}`),
    ...paidActions.map((name) => `consent.actions.${name}`),
    ...feedSources.flatMap(({ id }) => [`sources.feeds.${id}.description`, `sources.feeds.${id}.terms`]),
    ...searchModules.flatMap(({ slug, types, columns }) => [
      `modules.${slug}.title`,
      `modules.${slug}.description`,
      ...types.flatMap((type) => [`${searchTypeKey(type)}.title`, `${searchTypeKey(type)}.placeholder`]),
      ...columns.map((column) => `search.columns.${column}`),
    ]),
  ];
  expect(wanted.length).toBeGreaterThan(200);
  expect(wanted.filter((key) => !english.has(key))).toEqual([]);
});

/** Choices for which the code never builds the key: they show nothing, or something else. */
const NEVER_BUILT = {
  'brand.sweep.skipped.*': ['rdap', 'internetdb'],
  'breachAlert.stateHints.*': ['watched'],
  'checker.caveats.*': ['found'],
  'organisation.missing.*': ['pending'],
  'osint.parts.*.notFound': ['mail'],
  'search.kinds.*': ['credential', 'threat', 'article', 'cve', 'kev', 'epss'],
  'search.outcomes.*.short': ['found', 'no_preview', 'unreachable'],
  'search.outcomes.*.title': ['found'],
  'threats.verdicts.*': ['not_listed'],
};

test('a group of messages that is keyed by a list of choices has one for each choice', async () => {
  const choices = await loadChoices();
  const gaps = {};
  let held = 0;
  // A letter's other sections are under `letters.headings`.
  for (const pattern of patterns.filter((each) => each.split('*').length === 2 && each !== 'incidents.sections.*')) {
    const matcher = matcherOf(pattern, '[^.]+');
    const names = keys.flatMap((key) => matcher.exec(key)?.[1] ?? []);
    const lists = choices.filter((list) => names.length > 1 && names.every((name) => list.includes(name)));
    const [shortest] = lists.sort((a, b) => a.length - b.length);
    const missing = shortest?.filter((name) => !names.includes(name)) ?? [];
    if (missing.length > 0) gaps[pattern] = missing;
    if (shortest) held++;
  }
  expect(held).toBeGreaterThan(100);
  expect(gaps).toEqual(NEVER_BUILT);
});

test('every message is used', () => {
  const quoted = new Set(captured(/['"`]([\w.-]+(?: \w+)*)(?=['"`])/g));
  const words = new Set([...quoted, ...captured(/(\w+)\??[:,] /g)].flatMap((word) => [word, word.replace('.', '-')]));
  const isNamed = (value) =>
    words.has(value) || value.split('.').every((part) => words.has(part) || /^\d+$/.test(part));
  const matchers = patterns.map((pattern) => matcherOf(pattern, '.+?'));
  const isUsed = (key) =>
    quoted.has(key) ||
    (/\.(title|intro|tab)$/.test(key) && quoted.has(key.replace(/\.\w+$/, ''))) ||
    matchers.some((matcher) => matcher.exec(key)?.slice(1).every(isNamed));
  // These are named by data, by another message, or by a key that is built in two steps.
  const indirect =
    /^(dataClasses|cve\.terms|sources\.names|threats\.uses|search\.types|singleSignOn\.refusals|brand\.(facts|sweep\.problems)|reports\.(summary\.against|pdf\.sources\.states))\.|Cleared$/;
  expect(keys.filter((key) => !indirect.test(key) && !isUsed(key))).toEqual([]);
});

test('no Indonesian message is left in English, or uses a second word for a term', () => {
  const ENGLISH = /\b(the|and|with|your?|is|are|of|for|not|this|from|to)\b/i;
  const RETIRED =
    /\b(peramban|galat|rekaman (DNS|TXT)|proksi|positif palsu|daftar (blokir|izin)|siaran|penjadwal|staf|API key)\b/i;
  const isLeft = ([key, text]) =>
    ENGLISH.test(withoutBlanks(text)) ||
    (text === english.get(key) &&
      withoutBlanks(text)
        .split(/\s+/)
        .filter((word) => /\w/.test(word)).length > 3);
  // NVD's terms ask for its notice word for word.
  expect(
    [...indonesian]
      .filter(isLeft)
      .map(([key]) => key)
      .sort(),
  ).toEqual(['cve.nvdNotice', 'sources.feeds.nvd.terms', 'threats.uses.botnet_cc']);
  expect([...indonesian].filter(([, text]) => RETIRED.test(withoutBlanks(text)))).toEqual([]);
});

test.each([
  ['jobStarted', { name: 'send mail' }, 'Menjalankan tugas "Mengirim email"'],
  [
    'memberUpdated',
    { email: 'a@example.com', role: 'editor', permissions: 'search, findings.view' },
    'Mengubah akses a@example.com: Editor (Mencari, Melihat temuan)',
  ],
])('the details of the activity %s are translated too', (action, details, sentence) => {
  expect(describeActivity({ action, details }, translator('id'))).toBe(sentence);
});

test('no component has words of its own', () => {
  const components = /\.(tsx|astro)$/;
  const literals = [
    ...captured(/\s(?:aria-label|title|label|alt|hint|text|header)(?:="|: ')([^"']*[A-Za-z]{2}[^"']*)/g, components),
    ...captured(/[^=]>\s*([A-Za-z][\w ,.'-]*?)\s*<\//g, components),
  ];
  const names = ['Bahasa Indonesia', 'English', 'OpenAPI 3.1', 'Ronda', 'SHA-256', 'VIP', 'curl', 'file'];
  expect([...new Set(literals)].filter((text) => !names.includes(text))).toEqual([]);
});

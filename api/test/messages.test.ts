import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readMessages } from '#platform/i18n.ts';
import { activityTopics } from '#shared/catalog/activity.ts';
import { fileTypes } from '#shared/catalog/attachments.ts';
import { deliveryProblems } from '#shared/catalog/channels.ts';
import { findingKinds, findingStatuses, reasonCodes, severities } from '#shared/catalog/findings.ts';
import { MESSAGE_FOLDERS } from '#shared/catalog/messages.ts';
import { searchModules, searchTypeGroups, searchTypeKey } from '#shared/catalog/modules.ts';
import { paidActions } from '#shared/catalog/paid-actions.ts';
import { runProblems } from '#shared/catalog/patrols.ts';
import { permissions } from '#shared/catalog/permissions.ts';
import { limits } from '#shared/catalog/plans.ts';
import { readyMadeDetections } from '#shared/catalog/ready-made-detections.ts';
import { connectionIds } from '#shared/contract/connections.ts';
import { feedSources } from '#sources/registry.ts';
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
const source = globSync('{api/src,shared,site/src}/**/*.{ts,tsx,astro}')
  .filter((file) => !file.includes('.test.'))
  .map((file) => readFileSync(file, 'utf8'))
  .join('\n');
const captured = (pattern) => [...source.matchAll(pattern)].map((match) => match[1]);

test('both languages have the same messages, with the same placeholders', () => {
  const placeholders = (messages) =>
    Object.fromEntries([...messages].map(([key, text]) => [key, (text.match(/\{\{.+?\}\}/g) ?? []).sort()]));
  expect(placeholders(indonesian)).toEqual(placeholders(english));
});

test('each message is written once, in a file that is named for the first part of its key', () => {
  const keys = globSync(`${MESSAGE_FOLDERS}/en/*.json`).flatMap((file) =>
    flatten(JSON.parse(readFileSync(file, 'utf8')), path.basename(file, '.json')).map(([key]) => key),
  );
  expect(keys.filter((key, index) => keys.indexOf(key) < index)).toEqual([]);
  expect(globSync(`${MESSAGE_FOLDERS}/*/*.*.json`)).toEqual([]);
});

test('every message that the source asks for exists', () => {
  const wanted = [
    ...captured(/\bt\(\s*'([\w.-]+)'/g),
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

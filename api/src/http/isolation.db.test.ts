// Generated from the contract: a new endpoint is called here, with valid input, without anyone adding it.

import { afterAll, beforeAll, expect, test } from 'vitest';
import { changePassword } from '#shared/contract/account.ts';
import { addChannel } from '#shared/contract/alerts.ts';
import { signOut } from '#shared/contract/auth.ts';
import { addTargetEmail, sendBroadcast } from '#shared/contract/breach-alert.ts';
import { inviteMembers } from '#shared/contract/team.ts';
import { documents } from '#test/alerts.ts';
import { clientWith, visitorHeaders } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { createPatrol } from '#test/patrols.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { routes } from '../features/registry.ts';
import { leastInputOf } from './examples.ts';

const MARK = 'milikpertama';
const TEXTS = {
  segment: 'combo-binder',
  type: 'keyword',
  query: 'example',
  email: 'baru@dua.test',
  currentPassword: PASSWORD,
  password: 'sandi-lain-77',
  emails: 'baru@dua.test',
};

/** Every number is the id of one of the other organisation's rows. */
const aimedAt = (id) => ({
  text: (field, format) => TEXTS[field] ?? { date: '2026-01-01', uri: 'smtp://127.0.0.1' }[format] ?? 'dua.test',
  number: () => id,
  flag: false,
});

let ronda;
let first;
let outsiders;
let ids;
beforeAll(async () => {
  ronda = await startInstallation();
  first = await ronda.addOrganisation(MARK, { domains: [`${MARK}.example`], isOperator: true });
  await ronda.addMember(first, 'viewer');
  await first.call(inviteMembers, { users: [{ email: `tamu@${MARK}.example` }] });
  await ronda.import('combo', `a@${MARK}.example:${MARK}`);
  await ronda.patrol();
  await first.call(addTargetEmail, { email: `a@${MARK}.example`, name: MARK, consent: true });
  await first.call(addChannel, { type: 'mail', name: MARK, address: `soc@${MARK}.example` });
  await first.call(sendBroadcast, { total: 1, note: MARK });
  await ronda.import('documents', documents('Rahasia Negara bocor'));
  await createPatrol(first, {
    name: MARK,
    target: { name: MARK, keywords: ['Rahasia Negara'] },
    detection: { name: MARK },
  });
  await ronda.patrol();
  const rows = await ronda.rowsOf(first.organisationId);
  ids = [...new Set(Object.values(rows).flatMap((table) => table.map((row) => row.id)))];
  outsiders = {
    visitor: clientWith(ronda.origin, await visitorHeaders(ronda.origin)),
    owner: (await ronda.addOrganisation('Dua', { domains: ['example.org'] })).call,
  };
});
afterAll(() => ronda[Symbol.asyncDispose]());

// These two end the caller's session, so they come last.
const endpoints = [
  ...routes.map((route) => route.endpoint).filter((each) => each !== signOut && each !== changePassword),
  changePassword,
  signOut,
];

test.each(endpoints)("$method $path neither shows nor changes another organisation's data", async (endpoint) => {
  const inputs = new Set(ids.map((id) => JSON.stringify(leastInputOf(endpoint, aimedAt(id)))));
  const before = await ronda.rowsOf(first.organisationId);
  for (const input of [...inputs].map((text) => JSON.parse(text))) {
    expect(endpoint.input.safeParse(input).error, 'the generated input must be valid').toBeUndefined();
    for (const call of Object.values(outsiders)) {
      const answer = await call(endpoint, input, { file: new File(['Email\na@dua.test'], 'a.csv') }).catch((error) => ({
        failure: error.status,
        ...error.data,
      }));
      const text = answer.content ? Buffer.from(answer.content).toString() : JSON.stringify(answer);
      expect(answer.failure).not.toBe(500);
      expect(text).not.toContain(MARK);
    }
  }
  expect(await ronda.rowsOf(first.organisationId)).toEqual(before);
});

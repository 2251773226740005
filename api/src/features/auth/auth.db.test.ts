import { expect, test, vi } from 'vitest';
import { sql } from '#platform/db/sql.ts';
import { getSession, signIn, signOut } from '#shared/contract/auth.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { clientWith, failureOf, signedIn, visitorHeaders } from '#test/client.ts';
import { daysAgo } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { PASSWORD } from '#test/sandbox.ts';

const EMAIL = 'owner@satu.test';

async function browserSignIn(origin) {
  const before = await visitorHeaders(origin);
  const body = JSON.stringify({ email: ' Owner@Satu.test ', password: PASSWORD });
  const response = await fetch(origin + API_PREFIX + signIn.path, {
    method: 'POST',
    body,
    headers: { ...before, 'content-type': 'application/json' },
  });
  const [setCookie] = response.headers.getSetCookie();
  return { before, setCookie, cookie: setCookie.split(';')[0], ...(await response.json()) };
}

test('the cookie and the bearer token are one session, under a fresh id, and signing out ends both', async () => {
  await using ronda = await startInstallation();
  const { user } = await ronda.addOrganisation('Satu');
  const { before, setCookie, cookie, token } = await browserSignIn(ronda.origin);
  const [browser, script] = [
    clientWith(ronda.origin, { cookie }),
    clientWith(ronda.origin, { authorization: `Bearer ${token}` }),
  ];
  expect(user.passwordHash).toMatch(/^\$argon2id\$/);
  expect(setCookie).toMatch(/HttpOnly; SameSite=Lax/);
  expect((await browser(getSession, {})).user.email).toBe(EMAIL);
  expect(await failureOf(clientWith(ronda.origin, before)(getSession, {}))).toMatchObject({ status: 401 });

  await script(signOut, {});
  for (const client of [browser, script]) {
    expect(await failureOf(client(getSession, {}))).toMatchObject({
      status: 401,
      message: 'User access is expired, please login again.',
    });
  }
});

test('a cookie needs its own CSRF token, and a made-up bearer token does not stand in for one', async () => {
  await using ronda = await startInstallation();
  await ronda.addOrganisation('Satu');
  const { cookie, before } = await browserSignIn(ronda.origin);
  const { csrfToken } = await (await fetch(`${ronda.origin}${API_PREFIX}/auth/csrf`, { headers: { cookie } })).json();
  const signOutWith = (headers) => clientWith(ronda.origin, { cookie, ...headers })(signOut, {});
  expect(await failureOf(signOutWith({}))).toMatchObject({ status: 403, code: 'csrf_failed' });
  expect(await failureOf(signOutWith({ 'x-csrf-token': before['x-csrf-token'] }))).toMatchObject({ status: 403 });
  expect(await failureOf(signOutWith({ authorization: 'Bearer palsu' }))).toMatchObject({ status: 401 });
  expect(await failureOf(clientWith(ronda.origin, {})(signIn, { email: EMAIL, password: PASSWORD }))).toMatchObject({
    status: 403,
  });
  expect(await signOutWith({ 'x-csrf-token': csrfToken })).toEqual({ ok: true });
});

test('behind an HTTPS address the cookie is secure', async () => {
  await using ronda = await startInstallation({ PUBLIC_URL: 'https://ronda.example' });
  await ronda.addOrganisation('Satu');
  expect((await browserSignIn(ronda.origin)).setCookie).toContain('Secure');
});

test('a session ends after twelve hours, before any job has cleared it', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu');
  vi.setSystemTime(Date.now() + 12.1 * 3_600_000);
  const failure = await failureOf(call(getSession, {})).finally(() => vi.useRealTimers());
  expect(failure.status).toBe(401);
  expect(await ronda.context.db.selectNumber(sql`SELECT COUNT(*) FROM sessions WHERE user_id IS NOT NULL`)).toBe(1);
});

test('five failures block an account, which only the right password reveals', async () => {
  await using ronda = await startInstallation();
  const { user } = await ronda.addOrganisation('Satu');
  const unknown = await failureOf(signedIn(ronda.origin, 'tiada@satu.test', 'salah'));
  const wrong = await Promise.all([1, 2, 3, 4, 5].map(() => failureOf(signedIn(ronda.origin, EMAIL, 'salah'))));
  expect(wrong).toEqual(Array(5).fill(unknown));
  expect(await failureOf(ronda.visit(signIn, { email: EMAIL, password: PASSWORD }))).toMatchObject({
    code: 'account_blocked',
    message: expect.stringMatching(/blocked until \d+ \w+ \d{4}/),
  });
  await user.update({ blockedUntil: daysAgo(1) });
  expect((await ronda.visit(signIn, { email: EMAIL, password: PASSWORD })).token).toBeTruthy();
});

test('a client that keeps failing is slowed down', async () => {
  await using ronda = await startInstallation();
  const failures = await Promise.all(
    Array.from({ length: 22 }, (_, n) =>
      failureOf(ronda.visit(signIn, { email: `u${n}@satu.test`, password: 'salah' })),
    ),
  );
  expect(failures.filter(({ status }) => status === 429)).toHaveLength(2);
});

test('a deactivated account gets status 400 with code 0, in its session and at sign-in', async () => {
  await using ronda = await startInstallation();
  const { user, call } = await ronda.addOrganisation('Satu');
  await user.update({ state: 'deactivated' });
  for (const attempt of [() => call(getSession, {}), () => signedIn(ronda.origin, EMAIL)]) {
    expect(await failureOf(attempt())).toEqual({
      status: 400,
      code: 0,
      message: 'Your account has been temporarily deactivated.',
    });
  }
});

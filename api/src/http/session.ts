import { callbackify, promisify } from 'node:util';
import connectSessionSequelize from 'connect-session-sequelize';
import { sign } from 'cookie-signature';
import type { Request, RequestHandler } from 'express';
import expressSession, { type SessionData } from 'express-session';
import { KEY_PREFIX } from '#core/access/api-keys.ts';
import { loadMember, type Member } from '#core/access/member.ts';
import { type SignInFacts, sessions } from '#core/access/sign-ins.ts';
import type { User } from '#core/access/users.ts';
import type { Context } from '#platform/context.ts';
import { digest, randomToken } from '#platform/crypto/tokens.ts';
import { type GroupedRead, readInGroup } from '#platform/db/group-read.ts';
import { sql } from '#platform/db/sql.ts';
import { HOUR } from '#platform/time.ts';

declare module 'express-session' {
  interface SessionData {
    userId: number;
    signIn: SignInFacts;
    /** Of the password that it was opened with, so that a sign-in under way cannot outlive a change of it. */
    passwordDigest: string;
    csrfSecret: string;
  }
}

const COOKIE = 'ronda_session';
const SIGNED_IN_LIFETIME = 12 * HOUR;
/** Before sign-in, a session only ties a CSRF token to its browser. */
const ANONYMOUS_LIFETIME = HOUR;

const sessionsById: GroupedRead = {
  name: 'sessions',
  keyColumn: 'sid',
  statementFor: (ids) => sql`SELECT sid, data FROM sessions WHERE sid IN (${ids})`,
};

const signingKey = ({ vault }: Context): string => vault.keyFor('session');

export function bearerTokenOf(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

export function apiKeyOf(request: Request): string | undefined {
  const token = bearerTokenOf(request);
  return token?.startsWith(KEY_PREFIX) ? token : undefined;
}

/** A bearer token is the session cookie's value. It replaces any cookie, so that it cannot borrow one to skip CSRF. */
const bearerAsCookie: RequestHandler = (request, _response, next) => {
  const token = bearerTokenOf(request);
  if (token) request.headers.cookie = `${COOKIE}=${encodeURIComponent(`s:${token}`)}`;
  next();
};

export function sessionMiddleware(context: Context): RequestHandler[] {
  const SequelizeStore = connectSessionSequelize(expressSession.Store);
  const store = new SequelizeStore({
    db: context.db.sequelize,
    table: sessions(context.db).name,
    // A session has a fixed life, so reading a page writes nothing. A job clears the expired ones.
    disableTouch: true,
    checkExpirationInterval: 0,
    extendDefaultFields: (defaults, data: SessionData) => ({ ...defaults, userId: data.userId ?? null }),
  });
  // Every request reads its session, and the store's own query takes longer than all the rest of a small one.
  store.get = callbackify(async (sid: string): Promise<SessionData | null> => {
    const [row] = await readInGroup<{ data: string }>(context.db, sessionsById, sid);
    return row ? JSON.parse(row.data) : null;
  });
  const secure = context.settings.publicUrl.startsWith('https:');
  // PUBLIC_URL says that browsers come by HTTPS, even when a proxy passes the request on in the clear.
  const markSecure: RequestHandler = (request, _response, next) => {
    if (secure) request.headers['x-forwarded-proto'] = 'https';
    next();
  };
  const cookie = { httpOnly: true, sameSite: 'lax', secure, maxAge: ANONYMOUS_LIFETIME } as const;
  const options = {
    name: COOKIE,
    secret: signingKey(context),
    store,
    cookie,
    proxy: true,
    resave: false,
    saveUninitialized: false,
  };
  return [bearerAsCookie, markSecure, expressSession(options)];
}

export async function memberOf(context: Context, request: Request): Promise<Member | undefined> {
  const { userId, passwordDigest, cookie } = request.session;
  // The store returns a session until its row is cleared, which can be after it has expired.
  const isCurrent = userId !== undefined && (cookie.maxAge ?? 0) > 0;
  const member = isCurrent ? await loadMember(context.db, userId, request.ip) : undefined;
  return member && digest(member.user.passwordHash) === passwordDigest ? member : undefined;
}

/** Signs the user in under a fresh session id, and returns the session's bearer token. */
export async function startSession(context: Context, request: Request, user: User): Promise<string> {
  await promisify(request.session.regenerate).call(request.session);
  request.session.userId = user.id;
  request.session.passwordDigest = digest(user.passwordHash);
  // Set now, so that the session is never saved again, which could bring back one that has been ended.
  request.session.csrfSecret = randomToken(18);
  request.session.signIn = {
    ip: request.ip?.slice(0, 64) ?? '',
    userAgent: request.get('user-agent')?.slice(0, 300) ?? '',
    startedAt: Date.now(),
  };
  request.session.cookie.maxAge = SIGNED_IN_LIFETIME;
  await saveSession(request);
  return sign(request.sessionID, signingKey(context));
}

/** Left to itself the session is saved as the answer ends, which the caller's next request can outrun. */
export async function saveSession(request: Request): Promise<void> {
  await promisify(request.session.save).call(request.session);
}

export async function endSession(request: Request): Promise<void> {
  await promisify(request.session.destroy).call(request.session);
  request.res?.clearCookie(COOKIE);
}

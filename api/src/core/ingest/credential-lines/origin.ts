import { hasKnownSuffix, normaliseDomain } from '#shared/indicators/domain.ts';
import { ipKey } from '../../intel/host-keys.ts';

/** The start of a URL, up to but not including any port. */
export interface Origin {
  length: number;
  /** Without a scheme, what looks like a host may be a user name. */
  hasScheme: boolean;
  webHost?: string;
  appPackage?: string;
}

const ANDROID = /^android:\/\/(?:[^@\s:;|]*@)?([a-z]\w*(?:\.\w+)+)/i;
const HOST = String.raw`(\[[\da-f:.]+\]|[^\s/:;|?#@]+)`;
const USER = String.raw`(?:[^\s/:;|@.]+(?::[^\s/:;|@]*)?@(?=[^\s/:@]+(?::\d+)?/))?`;
const WITH_SCHEME = new RegExp(`^[a-z][a-z\\d+-]*://${USER}${HOST}`, 'i');
const WITHOUT_SCHEME = new RegExp(`^${HOST}(?=[/:;|\\s])`, 'i');
const MAX_NAME_LENGTH = 253;

export function readOrigin(line: string): Origin | undefined {
  const [app, appPackage] = ANDROID.exec(line) ?? [];
  if (app && appPackage && appPackage.length <= MAX_NAME_LENGTH)
    return { length: app.length, hasScheme: true, appPackage };

  const [origin, name] = WITH_SCHEME.exec(line) ?? [];
  if (origin && name)
    return { length: origin.length, hasScheme: true, webHost: normaliseDomain(name) ?? name.toLowerCase() };

  const [host] = WITHOUT_SCHEME.exec(line) ?? [];
  if (!host) return undefined;
  const domain = normaliseDomain(host);
  const isHost = domain ? hasKnownSuffix(domain) : /^[\d[]/.test(host) && ipKey(host) !== undefined;
  return isHost ? { length: host.length, hasScheme: false, webHost: domain ?? host } : undefined;
}

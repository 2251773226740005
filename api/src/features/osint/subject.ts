import { LRUCache } from 'lru-cache';
import type { Member } from '#core/access/member.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { invalidField } from '#core/refusal.ts';
import { rateLimit } from '#http/rate-limit.ts';
import type { Context } from '#platform/context.ts';
import { MINUTE } from '#platform/time.ts';
import { readHost, readLink } from '#shared/indicators/address.ts';
import { defang } from '#shared/indicators/defang.ts';
import { domainOfEmail } from '#shared/indicators/email.ts';
import { safeFeedUrl } from '#shared/indicators/feed-url.ts';
import type { Indicator, IndicatorType } from '#shared/indicators/indicator.ts';
import { detectIndicator, parseIndicator } from '#shared/indicators/parse.ts';

/** The kinds of indicator that have a profile, under the names that `/osint/extract` lists them by. */
export const listNames: Partial<Record<IndicatorType, 'urls' | 'domains' | 'emails' | 'ips' | 'hashes' | 'cves'>> = {
  ...{ url: 'urls', torurl: 'urls', i2purl: 'urls' },
  ...{ domain: 'domains', tor: 'domains', i2p: 'domains' },
  ...{ email: 'emails', ip: 'ips', hash: 'hashes', cve: 'cves' },
};

export interface Subject {
  indicator: Indicator;
  /** Of a link or an email address, only this may leave Ronda. */
  host: Indicator | undefined;
}

export interface Asking {
  context: Context;
  member: Member;
  input: { query: string };
}

const requests = rateLimit('osint.requests', 600, MINUTE);
const memories = new WeakMap<Context, LRUCache<string, object>>();

/** What was lately logged and answered. No key is shared between organisations, so none learns what another asked. */
export function memoryOf(context: Context): LRUCache<string, object> {
  const memory =
    memories.get(context) ??
    new LRUCache<string, object>({
      ttl: 5 * MINUTE,
      maxSize: 16 * 2 ** 20,
      sizeCalculation: (value, key) => JSON.stringify(value).length + key.length + 200,
    });
  memories.set(context, memory);
  return memory;
}

const isLink = ({ type }: Indicator): boolean => listNames[type] === 'urls';

export function withoutSecrets(indicator: Indicator): Indicator {
  if (!isLink(indicator)) return indicator;
  return { ...indicator, value: safeFeedUrl(indicator.value) ?? new URL('/', indicator.value).href };
}

function readIndicator(typed: string): Indicator {
  const detected = detectIndicator(typed);
  if (detected && listNames[detected.type]) return withoutSecrets(detected);
  // A link to a social profile is still a link.
  const value = detected && parseIndicator('url', typed);
  if (!value) throw invalidField('query', 'osint.expected');
  return withoutSecrets({ type: 'url', value });
}

function hostOf(indicator: Indicator): Indicator | undefined {
  if (isLink(indicator)) return readLink(indicator.value)?.host;
  return readHost(indicator.type === 'email' ? domainOfEmail(indicator.value) : indicator.value);
}

/** Every part starts here, so that a look-up is logged once whichever of them are asked for. */
export async function openSubject({ context, member, input }: Asking): Promise<Subject> {
  const indicator = readIndicator(input.query);
  await requests.spend(context, String(member.organisationId));
  const [memory, key] = [memoryOf(context), `logged ${member.user.id} ${indicator.value}`];
  if (!memory.has(key)) {
    memory.set(key, {});
    const logged = isLink(indicator) ? indicator.value.replace(/[?#].*/, '') : indicator.value;
    await recordActivity(context.db, member, 'indicatorLookedUp', { indicator: defang(logged).slice(0, 300) }).catch(
      (error) => {
        memory.delete(key);
        throw error;
      },
    );
  }
  return { indicator, host: hostOf(indicator) };
}

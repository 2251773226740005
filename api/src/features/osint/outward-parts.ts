import { lookUpCertificates } from '#core/lookups/crtsh.ts';
import { lookUpDns } from '#core/lookups/dns.ts';
import { lookUpExposure } from '#core/lookups/internetdb.ts';
import { lookUpMailHygiene } from '#core/lookups/mail-hygiene.ts';
import { lookUpRegistration } from '#core/lookups/rdap.ts';
import { type Answer, isWithheld, loadLookupSettings, lookupServices } from '#core/lookups/services.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { type Route, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { MINUTE } from '#platform/time.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';
import type { LookupId, NoAnswer } from '#shared/contract/lookups.ts';
import {
  getCertificatesPart,
  getDnsPart,
  getExposurePart,
  getMailPart,
  getRdapPart,
  type ProfilePart,
} from '#shared/contract/osint.ts';
import { withoutWww } from '#shared/indicators/domain.ts';
import type { Indicator } from '#shared/indicators/indicator.ts';
import { type Asking, memoryOf, openSubject } from './subject.ts';

type PartAnswer<Data> = { state: 'found'; data: Data; source: SourceCredit; checkedAt: Date } | NoAnswer;

const outwardRequests = rateLimit('osint.outward-requests', 120, MINUTE);

export const outwardPartsOf = (host: Indicator): ProfilePart[] =>
  host.type === 'ip' ? ['dns', 'rdap', 'exposure'] : ['dns', 'mail', 'rdap', 'certificates'];

function answerWith<Data>(
  part: ProfilePart,
  service: LookupId,
  lookUp: (context: Context, host: string) => Promise<Answer<Data>>,
): (call: Asking) => Promise<PartAnswer<Data>> {
  const { title, homepage = null } = lookupServices[service];
  return async (call) => {
    const { context, member } = call;
    const { host } = await openSubject(call);
    if (!host || !outwardPartsOf(host).includes(part)) return { state: 'not_applicable' };
    if (isWithheld(host.value)) return { state: 'withheld' };
    const { enabled, url } = await loadLookupSettings(context, service);
    if (!enabled) return { state: 'off' };

    const [memory, key] = [memoryOf(context), `${part} ${member.organisationId} ${host.value} ${url}`];
    const remembered = memory.get(key);
    if (remembered) return remembered as PartAnswer<Data>;
    await outwardRequests.spend(context, String(member.organisationId));
    const source = { name: title, url: homepage, isSample: false };
    const answer = { ...(await lookUp(context, host.value)), source, checkedAt: new Date() };
    if (answer.state !== 'failed') memory.set(key, answer);
    return answer;
  };
}

export const outwardRoutes: Route[] = [
  route(getDnsPart, answerWith('dns', 'dns', lookUpDns)),
  route(getMailPart, answerWith('mail', 'dns', lookUpMailHygiene)),
  route(getRdapPart, answerWith('rdap', 'rdap', lookUpRegistration)),
  route(
    getCertificatesPart,
    answerWith('certificates', 'crtsh', (context, host) => lookUpCertificates(context, withoutWww(host))),
  ),
  route(getExposurePart, answerWith('exposure', 'internetdb', lookUpExposure)),
];

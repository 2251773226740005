import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import type { Context } from '#platform/context.ts';
import { tidy } from '#platform/files/tidy.ts';
import type { registration } from '#shared/contract/lookups.ts';
import { normaliseIp } from '#shared/indicators/address.ts';
import { normaliseDomain, splitDomain } from '#shared/indicators/domain.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import { fetchJson, under } from './fetch-json.ts';
import { registryFor } from './rdap-bootstrap.ts';
import { type Answer, askService } from './services.ts';

type Registration = z.input<typeof registration>;

const MOST_ITEMS = 50;
const DEEPEST_CONTACT = 3;

/** Registries differ, so an item of another shape is passed over. */
function itemsOf<Item extends z.ZodType>(item: Item, list: unknown): z.output<Item>[] {
  return Array.isArray(list) ? list.slice(0, MOST_ITEMS).flatMap((each) => item.safeParse(each).data ?? []) : [];
}

const text = z.string().transform((value) => tidy(value, 300));
const optionalText = text.optional().catch(undefined);
const event = z.object({ eventAction: text, eventDate: z.string().pipe(z.coerce.date()) });
const entity = z.looseObject({ roles: z.array(z.string()).catch([]), handle: optionalText });
type Entity = z.infer<typeof entity>;

const domainAnswer = z.looseObject({ objectClassName: z.literal('domain') });
const networkAnswer = z.looseObject({
  startAddress: text,
  endAddress: text,
  name: optionalText,
  country: optionalText,
});

/** An abuse contact is usually inside the registrar's. */
function entitiesOf(parent: Record<string, unknown>, depth = 1): Entity[] {
  const own = itemsOf(entity, parent.entities);
  return depth === DEEPEST_CONTACT ? own : [...own, ...own.flatMap((each) => entitiesOf(each, depth + 1))];
}

/** One field of the first contact in a role that has it. A jCard's field is `[name, parameters, type, value]`. */
function contactField(entities: Entity[], role: string, name: string): string | undefined {
  const field = z.tuple([z.literal(name), z.unknown(), z.unknown(), text]).transform(([, , , value]) => value);
  return entities
    .filter(({ roles }) => roles.includes(role))
    .flatMap(({ vcardArray }) => itemsOf(field, Array.isArray(vcardArray) && vcardArray[1]))
    .find(Boolean);
}

function commonFacts(answer: Record<string, unknown>, registry: string): Omit<Registration, 'name'> {
  const entities = entitiesOf(answer);
  const dateOf = (action: string): Date | undefined =>
    itemsOf(event, answer.events).find(({ eventAction }) => eventAction === action)?.eventDate;
  const nameServers = itemsOf(z.object({ ldhName: text }), answer.nameservers);
  return {
    registry: new URL(registry).hostname,
    registrar:
      contactField(entities, 'registrar', 'fn') ?? entities.find(({ roles }) => roles.includes('registrar'))?.handle,
    registeredAt: dateOf('registration'),
    changedAt: dateOf('last changed'),
    expiresAt: dateOf('expiration'),
    statuses: [...new Set(itemsOf(text, answer.status))],
    nameServers: [...new Set(nameServers.flatMap(({ ldhName }) => normaliseDomain(ldhName) ?? []))],
    abuseEmail: normaliseEmail(contactField(entities, 'abuse', 'email') ?? ''),
    abusePhone: contactField(entities, 'abuse', 'tel')?.replace(/^tel:/, ''),
  };
}

/** The registration of a host's registrable domain, or of the network that an address is in. */
export function lookUpRegistration(context: Context, host: string): Promise<Answer<Registration>> {
  return askService(context, 'rdap', host, async (base) => {
    const ip = normaliseIp(host);
    const subject = ip ? ipaddr.process(ip) : splitDomain(host).registrable;
    const registry = await registryFor(context, base, subject);
    const url = under(registry, `${ip ? 'ip' : 'domain'}/${subject}`);
    if (typeof subject === 'string') {
      const answer = await fetchJson(context, url, domainAnswer, { canBeUnknown: true });
      return { ...commonFacts(answer, registry), name: subject };
    }
    const answer = await fetchJson(context, url, networkAnswer, { canBeUnknown: true });
    const range = `${answer.startAddress} - ${answer.endAddress}`;
    const holder = contactField(entitiesOf(answer), 'registrant', 'fn');
    return {
      ...commonFacts(answer, registry),
      name: answer.name ?? range,
      network: { range, holder, country: answer.country },
    };
  });
}

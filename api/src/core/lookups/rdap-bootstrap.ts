import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Context } from '#platform/context.ts';
import { DAY } from '#platform/time.ts';
import { isUnder } from '#shared/indicators/domain.ts';
import { fetchJson, under } from './fetch-json.ts';
import { Unanswered } from './services.ts';

const texts = z.array(z.string());
const bootstrapFile = z.object({ services: z.array(z.tuple([texts, texts])).min(1) });
const files = new LRUCache<string, z.infer<typeof bootstrapFile>>({ max: 12, ttl: DAY });

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** How closely an entry, a suffix or a range, fits. Zero when it does not. */
function fitOf(entry: string, subject: string | Address): number {
  if (typeof subject === 'string') return isUnder(subject, entry.toLowerCase()) ? entry.length : 0;
  if (!ipaddr.isValidCIDR(entry)) return 0;
  const [network, bits] = ipaddr.parseCIDR(entry);
  return network.kind() === subject.kind() && subject.match(network, bits) ? bits + 1 : 0;
}

/** The base address of the registry that answers for a domain or an address, by RFC 9224. */
export async function registryFor(context: Context, base: string, subject: string | Address): Promise<string> {
  const url = under(base, `${typeof subject === 'string' ? 'dns' : subject.kind()}.json`);
  let file = files.get(url.href);
  if (!file) {
    file = await fetchJson(context, url, bootstrapFile);
    files.set(url.href, file);
  }
  const [closest] = file.services
    .flatMap(([entries, urls]) => entries.map((entry) => ({ urls, fit: fitOf(entry, subject) })))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit);
  const urls = closest?.urls.filter((each) => URL.canParse(each)) ?? [];
  const registry = urls.find((each) => each.startsWith('https:')) ?? urls[0];
  if (!registry) throw new Unanswered('no_registry');
  return registry;
}

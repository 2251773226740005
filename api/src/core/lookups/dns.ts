import ipaddr from 'ipaddr.js';
import type { Context } from '#platform/context.ts';
import { RefusedError } from '#platform/net/address-guard.ts';
import type { RecordType } from '#platform/net/resolver.ts';
import type { DnsRecords } from '#shared/contract/lookups.ts';
import { normaliseIp } from '#shared/indicators/address.ts';
import { type Answer, askService, Unanswered } from './services.ts';

const TYPES_OF_A_NAME: RecordType[] = ['A', 'AAAA', 'CNAME', 'MX', 'NS', 'TXT'];

function reverseName(ip: string): string {
  const bytes = ipaddr.process(ip).toByteArray();
  if (bytes.length === 4) return `${bytes.reverse().join('.')}.in-addr.arpa`;
  return `${[...Buffer.from(bytes).toString('hex')].reverse().join('.')}.ip6.arpa`;
}

export const resolverFailure = (error: unknown): Unanswered =>
  new Unanswered('failed', error instanceof RefusedError ? 'refused' : 'resolver');

/** A name's records, or an address's PTR. `not_found` is the resolver's word that no such name exists. */
export function lookUpDns(context: Context, host: string): Promise<Answer<DnsRecords>> {
  return askService(context, 'dns', host, async () => {
    const ip = normaliseIp(host);
    const [name, types]: [string, RecordType[]] = ip ? [reverseName(ip), ['PTR']] : [host, TYPES_OF_A_NAME];
    const errors: unknown[] = [];
    const failed = (error: unknown): null => {
      errors.push(error);
      return null;
    };
    const answers = await Promise.all(types.map((type) => context.resolver.records(name, type).catch(failed)));
    // An alias whose target is gone is "no such name" for every type but CNAME.
    if (!answers.some((values) => values?.length)) {
      if (errors.length > 0) throw resolverFailure(errors[0]);
      if (answers.every((values) => values === undefined)) throw new Unanswered('not_found');
    }
    return {
      records: types.map((type, index) => ({ type, values: answers[index] === undefined ? [] : answers[index] })),
    };
  });
}

import type { Context } from '#platform/context.ts';
import type { MailHygiene } from '#shared/contract/lookups.ts';
import { readDmarc } from './dmarc.ts';
import { resolverFailure } from './dns.ts';
import { type Answer, askService } from './services.ts';
import { readSpf } from './spf.ts';

/** SPF and DMARC. One that the resolver failed on is `unknown`, never `missing`. */
export function lookUpMailHygiene(context: Context, domain: string): Promise<Answer<MailHygiene>> {
  return askService(context, 'dns', domain, async () => {
    const { resolver } = context;
    const [spf, dmarc] = await Promise.allSettled([readSpf(resolver, domain), readDmarc(resolver, domain)]);
    if (spf.status === 'rejected' && dmarc.status === 'rejected') throw resolverFailure(spf.reason);
    const unknown = { records: [], policy: 'unknown' as const };
    return {
      spf: spf.status === 'fulfilled' ? spf.value : unknown,
      dmarc: dmarc.status === 'fulfilled' ? dmarc.value : unknown,
    };
  });
}

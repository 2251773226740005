import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import type { Context } from '#platform/context.ts';
import { tidy } from '#platform/files/tidy.ts';
import type { Exposure } from '#shared/contract/lookups.ts';
import { cveId, readCveName } from '../vulnerabilities/cve-id.ts';
import { fetchJson, under } from './fetch-json.ts';
import { type Answer, askService } from './services.ts';

const texts = z
  .array(z.string())
  .nullish()
  .transform((list) => [...new Set(list?.map((each) => tidy(each, 300)))].sort());
const answer = z.object({ ports: z.array(z.int()), hostnames: texts, tags: texts, cpes: texts, vulns: texts });

/** What Shodan last saw at an address. The CPEs are in the 2.2 form, and the CVEs, newest first, belong to no one port. */
export function lookUpExposure(context: Context, ip: string): Promise<Answer<Exposure>> {
  return askService(context, 'internetdb', ip, async (base) => {
    const url = under(base, ipaddr.process(ip).toString());
    const { ports, vulns, ...rest } = await fetchJson(context, url, answer, { canBeUnknown: true, maxBytes: 2 ** 18 });
    return {
      ...rest,
      ports: [...new Set(ports)].sort((a, b) => a - b),
      cves: vulns.flatMap((name) => readCveName(name) ?? []).sort((a, b) => cveId(b) - cveId(a)),
    };
  });
}

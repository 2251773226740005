import { audienceOf } from '#core/intel/restricted.ts';
import { isWithheld } from '#core/lookups/services.ts';
import { lookUpThreats } from '#core/threats/look-up.ts';
import { findArticles } from '#core/threats/news.ts';
import { findCve } from '#core/vulnerabilities/load.ts';
import { type Feature, route } from '#http/route.ts';
import { getCvePart, getNewsPart, getProfile, getThreatsPart, type ProfilePart } from '#shared/contract/osint.ts';
import { bulkRoutes } from './bulk-routes.ts';
import { coverageOfPart } from './coverage.ts';
import { operatorRoutes } from './operator-routes.ts';
import { outwardPartsOf, outwardRoutes } from './outward-parts.ts';
import { openSubject } from './subject.ts';

const ARTICLES_SHOWN = 5;

export const osintFeature: Feature = {
  routes: [
    route(getProfile, async (call) => {
      const { indicator, host } = await openSubject(call);
      const withheld = host !== undefined && isWithheld(host.value);
      const held: ProfilePart[] = [indicator.type === 'cve' ? 'cve' : 'threats', 'news'];
      const outward = host && !withheld ? outwardPartsOf(host) : [];
      return { indicator, host: host?.value ?? null, isWithheld: withheld, parts: [...held, ...outward] };
    }),

    route(getThreatsPart, async (call) => {
      const { corpus } = call.context;
      const [answer] = await lookUpThreats(corpus, [(await openSubject(call)).indicator], audienceOf(call.member));
      const { verdict = 'not_listed', isSharedHost = false, threats: items = [] } = answer ?? {};
      const isFound = items.length > 0 || verdict !== 'not_listed';
      return { verdict, isSharedHost, items, ...(await coverageOfPart(corpus, 'threats', isFound)) };
    }),

    route(getNewsPart, async (call) => {
      const { corpus } = call.context;
      const page = await findArticles(corpus, (await openSubject(call)).indicator, { limit: ARTICLES_SHOWN });
      return { ...page, ...(await coverageOfPart(corpus, 'news', page.total > 0)) };
    }),

    route(getCvePart, async (call) => {
      const { corpus } = call.context;
      const cve = (await findCve(corpus, (await openSubject(call)).indicator.value)) ?? null;
      return { cve, ...(await coverageOfPart(corpus, 'cves', cve !== null)) };
    }),

    ...outwardRoutes,
    ...bulkRoutes,
    ...operatorRoutes,
  ],
};

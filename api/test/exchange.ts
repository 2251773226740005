// Reads Ronda's feeds as another tool would.
import { selectReports } from '#core/threats/reports.ts';
import { ALWAYS } from '#platform/db/sql.ts';

export async function feedReader(ronda, member, keyFields = {}) {
  const { secret } = await ronda.addKey(member, keyFields);
  const request = (path, { headers, ...init } = {}) =>
    fetch(ronda.origin + path, { ...init, headers: { authorization: `Bearer ${secret}`, ...headers } });
  async function text(path) {
    const response = await request(path);
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.text();
  }
  const json = async (path) => JSON.parse(await text(path));

  return {
    ...{ secret, request, text, json },
    blocklist: async (name) => (await text(`/feeds/blocklists/${name}.txt`)).split('\n').slice(0, -1),
    objects: async (collection) => (await json(`/feeds/stix/${collection}.json`)).objects ?? [],

    /** Each call of the function that it returns gives what is new since the last, by `added_after` alone. */
    poller(collection, limit = 1000) {
      let after = '';
      return async () => {
        const objects = [];
        for (let more = true; more; ) {
          const response = await request(
            `/taxii2/root/collections/${collection}/objects/?limit=${limit}&added_after=${after}`,
          );
          const page = await response.json();
          if (!response.ok) throw new Error(page.title);
          after = response.headers.get('x-taxii-date-added-last') ?? after;
          objects.push(...(page.objects ?? []));
          more = page.more;
        }
        return objects;
      };
    },

    async mispEvents() {
      const events = [];
      for (const uuid of Object.keys(await json('/feeds/misp/manifest.json')))
        events.push(await json(`/feeds/misp/${uuid}.json`));
      return events;
    },
  };
}

export const reportsOf = async (ronda) => (await selectReports(ronda.context.corpus, ALWAYS)).map(({ data }) => data);

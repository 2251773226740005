import { Op } from 'sequelize';
import type { Observation } from '#core/brand/checks/dns.ts';
import { record, track } from '#core/brand/checks/record.ts';
import { lookalikeEvents } from '#core/brand/evidence.ts';
import { findingOf } from '#core/brand/finding.ts';
import { type Discovery, type Lookalike, lookalikes } from '#core/brand/lookalikes.ts';
import { keyOf } from '#core/brand/names/brand-names.ts';
import { loadProtection } from '#core/brand/protection.ts';
import { backdateCheck } from '#core/findings/backdate-samples.ts';
import { withInbox } from '#core/findings/inbox.ts';
import { daysAgo, LIVE_LOOKALIKE, SAMPLE_DOMAIN, STORY_DAYS, story } from '#core/samples.ts';
import type { Feature } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';

const MAIL_SERVER = 'mx.surat.example';
const NO_RECORDS = { addresses: [], nameServers: [], mailServers: [] };
const NOTHING = { hasAddress: false, hasMail: false, servesSite: false, asksForPassword: false };
const GONE: Observation = { ...NOTHING, dnsState: 'not_in_dns', isRegistered: false, records: NO_RECORDS };

function registered(days: number, { address, hasMail = false }: { address?: string; hasMail?: boolean }): Observation {
  return {
    ...{ ...NOTHING, dnsState: 'registered', isRegistered: true, hasAddress: Boolean(address), hasMail },
    records: {
      addresses: address ? [address] : [],
      nameServers: ['ns1.registrar.example'],
      mailServers: hasMail ? [MAIL_SERVER] : [],
    },
    contacts: {
      registrar: { name: 'Registrar Contoh', abuseEmail: 'abuse@registrar.example' },
      network: address ? { name: 'Hosting Contoh', abuseEmail: 'abuse@hosting.example' } : undefined,
      registeredAt: daysAgo(days).toISOString(),
      askedAt: new Date().toISOString(),
    },
  };
}

function loginPage(host: string, title: string, days: number): Observation {
  const seenAt = daysAgo(days).toISOString();
  return {
    servesSite: true,
    asksForPassword: true,
    page: { url: `https://${host}/`, status: 200, title, namesBrand: true, seenAt },
    certificate: { id: '1', issuer: 'Penerbit Contoh', validFrom: seenAt.slice(0, 10) },
  };
}

type History = [host: string, Discovery['resemblance'], checks: [days: number, Observation][]];

function histories(): History[] {
  const [earlier, live] = ['bankcontoh-promo.example', story.lookalikeLive];
  const wildcard: Observation = { dnsState: 'wildcard', records: { ...NO_RECORDS, addresses: ['192.0.2.10'] } };
  return [
    ['bankcontoh-id.example', 'dictionary', [[STORY_DAYS, registered(400, { hasMail: true })]]],
    ['bank.contoh.example', 'subdomain', [[STORY_DAYS, wildcard]]],
    [
      earlier,
      'dictionary',
      [
        [44, { ...registered(45, { address: '203.0.113.50' }), ...loginPage(earlier, 'Promo Bank Contoh', 44) }],
        [41, GONE],
        [40, GONE],
      ],
    ],
    ['xn--bnkcontoh-0yh.example', 'cyrillic', [[11, registered(12, { address: '203.0.113.21', hasMail: true })]]],
    [
      LIVE_LOOKALIKE,
      'dictionary',
      [
        [3, registered(3.5, {})],
        [
          live,
          {
            ...registered(3.5, { address: '203.0.113.7' }),
            ...loginPage(LIVE_LOOKALIKE, 'Gebyar Undian Bank Contoh', live),
          },
        ],
      ],
    ],
  ];
}

/** What was last done to it was done at `at`. */
async function backdate(db: Database, { organisationId, id }: Lookalike, at: Date): Promise<void> {
  const later = { organisationId, createdAt: { [Op.gt]: at } };
  await lookalikes(db).update({ createdAt: at }, { where: { ...later, id } });
  await lookalikeEvents(db).update({ createdAt: at }, { where: { ...later, lookalikeId: id } });
}

/** The sample phishing feed adds listed ones, through the watch. */
export const brandSamples: Feature['samples'] = {
  load: ({ db }, { organisationId }) =>
    withInbox(db, organisationId, async () => {
      if (await lookalikes(db).count({ where: { organisationId, isSample: true, origin: 'generated' } })) return;
      const { names } = await loadProtection(db, organisationId);
      const brand = names.find(({ key }) => key === keyOf(SAMPLE_DOMAIN))?.name ?? SAMPLE_DOMAIN;
      for (const [host, resemblance, checks] of histories()) {
        const found = { organisationId, host, brand, resemblance, isStrong: true, isSample: true };
        const lookalike = await track(db, { ...found, origin: 'generated' });
        for (const [days, seen] of checks) {
          const checkedAt = daysAgo(days);
          await record(db, lookalike, { ...seen, checkedAt }, { isFirstRun: true });
          await backdate(db, lookalike, checkedAt);
          await backdateCheck(db, { organisationId, kind: 'lookalike', subject: host }, checkedAt);
        }
      }
    }),
  async afterFindings({ db }, { organisationId }) {
    for (const listed of await lookalikes(db).findAll({ where: { organisationId, isSample: true, isListed: true } })) {
      const finding = await findingOf(db, listed);
      if (finding) await backdate(db, listed, finding.happenedAt);
    }
  },
  async remove({ db }) {
    await lookalikes(db).destroy({ where: { organisationId: ANY_ORGANISATION, isSample: true } });
  },
};

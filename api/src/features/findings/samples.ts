// What the sample story's colleagues did with the findings that the watches raised.
import type { CreationAttributes } from 'sequelize';
import { organisations } from '#core/access/organisations.ts';
import { users } from '#core/access/users.ts';
import { findingEvents } from '#core/findings/events.ts';
import { type Finding, findings } from '#core/findings/findings.ts';
import { withInbox } from '#core/findings/inbox.ts';
import { ANALYST, type Colleague, daysAgo, ENGINEER, INFECTED_STAFF, staff } from '#core/samples.ts';
import type { Feature } from '#http/route.ts';
import { dayOf } from '#platform/days.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { DAY, HOUR } from '#platform/time.ts';
import { checklistOf } from '#shared/catalog/finding-words.ts';
import { type FindingEventType, type FindingStatus, openStatuses, type Severity } from '#shared/catalog/findings.ts';

interface Handling {
  by: Colleague;
  status: FindingStatus;
  /** After it was found. */
  hours: number;
  daysAllowed?: number;
  stepsDone?: number;
  /** In Indonesian, then in English. */
  comment?: [string, string];
}

const TURNS_OF_THE_STORY: [isAbout: (finding: Finding) => boolean, Handling][] = [
  [
    ({ subject }) => subject === INFECTED_STAFF,
    {
      ...{ by: ANALYST, status: 'investigating', hours: 3, daysAllowed: 3, stepsDone: 1 },
      comment: [
        'Laptop ini masih dibawa pemiliknya dinas ke luar kota. Akun VPN-nya harus ditangani lebih dulu.',
        'Its owner is still travelling with this laptop. The VPN account has to come first.',
      ],
    },
  ],
  [
    ({ kind, evidence }) => kind === 'asset-vulnerability' && evidence.cve === 'CVE-2099-1002',
    {
      ...{ by: ENGINEER, status: 'investigating', hours: 20, daysAllowed: 21 },
      comment: ['Versi 4.11 masih diuji oleh tim SDM.', 'HR is still testing version 4.11.'],
    },
  ],
  [
    ({ kind }) => kind === 'supplier-claim',
    {
      ...{ by: ANALYST, status: 'investigating', hours: 2, daysAllowed: 5, stepsDone: 1 },
      comment: [
        'Vendor sudah dihubungi. Kami menunggu jawaban apakah alamat nasabah ikut diambil.',
        "The supplier has been asked whether our customers' addresses were taken.",
      ],
    },
  ],
  [
    ({ reasons }) => reasons.some(({ code }) => code === 'name-inside'),
    {
      ...{ by: ANALYST, status: 'false-positive', hours: 4 },
      comment: ['Perusahaan lain dengan nama yang mirip.', 'Another company with a similar name.'],
    },
  ],
  [
    ({ kind, subject }) => kind === 'lookalike' && subject === 'bankcontoh-id.example',
    {
      ...{ by: ANALYST, status: 'accepted-risk', hours: 50 },
      comment: [
        'Didaftarkan oleh agensi iklan kita. Domain akan dialihkan saat kontrak diperpanjang.',
        'Our advertising agency registered it, and will hand it over when the contract is renewed.',
      ],
    },
  ],
  [({ subject }) => subject === staff(17), { by: ANALYST, status: 'investigating', hours: 30, daysAllowed: 7 }],
];

const HOURS_TO_RESOLVE: Record<Severity, number> = { critical: 6, high: 40, medium: 100, low: 170 };
/** Anything older has been dealt with. */
const BACKLOG_DAYS = 12;

/** A scan or a look-up closes its own findings, when the fault has gone. */
const isRechecked = ({ kind }: Finding): boolean => kind === 'lookalike' || kind.startsWith('asset-');

function handlingOf(finding: Finding, place: number): Handling | undefined {
  const [, told] = TURNS_OF_THE_STORY.find(([isAbout]) => isAbout(finding)) ?? [];
  if (told || isRechecked(finding) || finding.createdAt > daysAgo(BACKLOG_DAYS)) return told;
  const hours = HOURS_TO_RESOLVE[finding.severity] * (0.4 + (place % 5) * 0.3);
  return { by: finding.kind === 'vulnerability' ? ENGINEER : ANALYST, status: 'resolved', hours, stepsDone: 3 };
}

type Event = CreationAttributes<InstanceType<ReturnType<typeof findingEvents>>>;

/** Returns its history. Outside the demo the colleagues have no accounts, and so are given nothing. */
function apply(finding: Finding, handling: Handling, assigneeId: number | undefined, zone: string): Event[] {
  const { by, status, hours, daysAllowed, stepsDone, comment } = handling;
  const { organisationId, id: findingId } = finding;
  const foundAt = finding.createdAt.getTime();
  const createdAt = new Date(Math.min(foundAt + hours * HOUR, Date.now()));
  const dueOn = daysAllowed ? dayOf(new Date(foundAt + daysAllowed * DAY), zone) : null;
  finding.set({
    ...{ status, dueOn },
    assigneeId: assigneeId ?? null,
    closedAt: openStatuses.includes(status) ? null : createdAt,
    doneSteps: stepsDone ? checklistOf(finding).slice(0, stepsDone) : null,
  });
  const changes: [FindingEventType, string | null | undefined][] = [
    ['assignee', assigneeId ? by.name : null],
    ['due', dueOn],
    ['comment', comment?.join('\n')],
    ['status', status],
  ];
  return changes.flatMap(([type, value]) =>
    value ? { organisationId, findingId, type, value, createdAt, actor: by.name } : [],
  );
}

export const samples: Feature['samples'] = {
  afterFindings: ({ db }, { organisationId }) =>
    withInbox(db, organisationId, async () => {
      const { timeZone } = await organisations(db).findByPk(organisationId, { rejectOnEmpty: true });
      const members = await users(db).findAll({ where: { organisationId, email: [ANALYST.email, ENGINEER.email] } });
      const where = { organisationId, isSample: true, status: 'new' as const };
      const history: Event[] = [];
      for (const [place, finding] of (await findings(db).findAll({ where, order: ['id'] })).entries()) {
        const handling = handlingOf(finding, place);
        if (!handling) continue;
        history.push(
          ...apply(finding, handling, members.find(({ email }) => email === handling.by.email)?.id, timeZone),
        );
        await finding.save();
      }
      await findingEvents(db).bulkCreate(history);
    }),

  async remove({ db }) {
    await findings(db).destroy({ where: { organisationId: ANY_ORGANISATION, isSample: true } });
  },
};

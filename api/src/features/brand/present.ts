import type { WhereOptions } from 'sequelize';
import { Op } from 'sequelize';
import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import { findingOf } from '#core/brand/finding.ts';
import { listingsOf } from '#core/brand/listings.ts';
import { type Lookalike, type LookalikeFields, lookalikes } from '#core/brand/lookalikes.ts';
import { type Rank, rank } from '#core/brand/rank.ts';
import { creditOf } from '#core/intel/datasets.ts';
import { type Audience, audienceOf, reportsShownTo } from '#core/intel/restricted.ts';
import { notFound } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import type { lookalikeDetail } from '#shared/contract/brand.ts';

/** A key is not told of a lookalike that only a restricted feed knows. */
export function ownTo(member: Member): WhereOptions<LookalikeFields> {
  return {
    organisationId: member.organisationId,
    ...(audienceOf(member).isPassedOn && { [Op.not]: { origin: 'feed', isRestricted: true } }),
  };
}

export function findLookalike(db: Database, member: Member, id: number): Promise<Lookalike> {
  return lookalikes(db).findOne({ where: { ...ownTo(member), id }, rejectOnEmpty: notFound() });
}

export function present(lookalike: Lookalike, { isPassedOn }: Audience): LookalikeFields & Rank {
  const told = { ...lookalike.get(), isListed: lookalike.isListed && !(isPassedOn && lookalike.isRestricted) };
  return { ...told, ...rank(told) };
}

export async function loadDetail(
  { db, corpus }: Context,
  member: Member,
  id: number,
): Promise<z.input<typeof lookalikeDetail>> {
  const lookalike = await findLookalike(db, member, id);
  const listings = reportsShownTo(audienceOf(member), await listingsOf(corpus, lookalike));
  return {
    ...present(lookalike, audienceOf(member)),
    listings: listings.map(([{ data, firstSeen }, dataset]) => ({
      value: data.value,
      source: creditOf(dataset),
      firstSeen: new Date(firstSeen),
    })),
    findingId: (await findingOf(db, lookalike))?.id ?? null,
  };
}

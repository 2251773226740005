import { type Request, Router } from 'express';
import { notFound, refuse } from '#core/refusal.ts';
import { admitKey } from '#http/admit.ts';
import { clientOf, rateLimit } from '#http/rate-limit.ts';
import type { Context } from '#platform/context.ts';
import { isSwitchedOn } from '#platform/db/installation.ts';
import { MINUTE } from '#platform/time.ts';
import { type BreachModel, blankBreach } from './breach-model.ts';
import { type Entry, loadCatalogue } from './catalogue.ts';
import { answer, keyIn } from './protocol.ts';
import { flagIn, siteFilterIn } from './query.ts';

const callsWithNoKey = rateLimit('hibp.calls-with-no-key', 300, MINUTE);

async function maySeePrivate(context: Context, request: Request): Promise<boolean> {
  const key = keyIn(request);
  if (key) return (await admitKey(context, request, key)).permissions.includes('search');
  await callsWithNoKey.spend(context, clientOf(request));
  if (await isSwitchedOn(context.db, 'maintenance')) throw refuse(503, 'maintenance');
  return false;
}

async function catalogueFor(context: Context, request: Request): Promise<{ shown: BreachModel[]; entries: Entry[] }> {
  const seesAll = await maySeePrivate(context, request);
  const { entries } = await loadCatalogue(context);
  return { entries, shown: entries.filter(({ isPublic }) => isPublic || seesAll).map(({ breach }) => breach) };
}

/** These take a key but need none, because HIBP's clients send none. */
export function catalogueRoutes(context: Context): Router {
  async function breaches(request: Request): Promise<BreachModel[]> {
    const { shown } = await catalogueFor(context, request);
    const isSpamList = flagIn(request, 'IsSpamList');
    return shown
      .filter(siteFilterIn(request))
      .filter(({ IsSpamList }) => isSpamList === undefined || IsSpamList === isSpamList);
  }

  async function breach(request: Request): Promise<BreachModel> {
    const { shown, entries } = await catalogueFor(context, request);
    const isAsked = ({ Name }: BreachModel): boolean =>
      Name.toLowerCase() === String(request.params.name).trim().toLowerCase();
    const hidden = entries.find((entry) => entry.hasKeyedName && isAsked(entry.breach));
    const found = shown.find(isAsked) ?? (hidden && blankBreach(hidden.breach.Name));
    if (!found) throw notFound();
    return found;
  }

  async function latestBreach(request: Request): Promise<BreachModel> {
    const { shown } = await catalogueFor(context, request);
    const [latest] = shown.sort((a, b) => Date.parse(b.AddedDate) - Date.parse(a.AddedDate));
    if (!latest) throw notFound();
    return latest;
  }

  async function dataClasses(request: Request): Promise<string[]> {
    const { shown } = await catalogueFor(context, request);
    return [...new Set(shown.flatMap(({ DataClasses }) => DataClasses))].sort(new Intl.Collator('en').compare);
  }

  return Router()
    .get('/breaches', answer(breaches))
    .get('/breach/:name', answer(breach))
    .get('/latestbreach', answer(latestBreach))
    .get('/dataclasses', answer(dataClasses));
}

import { pipeline } from 'node:stream/promises';
import { type Request, type Response, Router } from 'express';
import type { Member } from '#core/access/member.ts';
import { notFound, refuse } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { blocklistNames, collectionNames, FEEDS_PATH } from '#shared/catalog/exchange.ts';
import { blocklistOf } from './formats/blocklist.ts';
import { eventOf, hashesOf, manifestOf } from './formats/misp.ts';
import { bundleOf } from './formats/stix.ts';
import { STIX_MEDIA_TYPE } from './formats/stix-common.ts';
import type { Journal } from './journal/journal.ts';
import { keyHolder, logRead } from './key-holder.ts';
import { indicatorJournals, journalFor, whole } from './reading.ts';

/** A failure half-way breaks the connection, so that a cut-off list is never taken for a whole one. */
async function stream(response: Response, contentType: string, parts: AsyncIterable<string>): Promise<void> {
  response.setHeader('Content-Type', contentType);
  if (response.req.method === 'HEAD') return void response.end();
  await pipeline(parts, response).catch((error) => {
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  });
}

async function* textOf(parts: AsyncIterable<{ lines: string[] }>): AsyncGenerator<string> {
  for await (const { lines } of parts) yield lines.map((line) => `${line}\n`).join('');
}

export function feedsRouter(context: Context): Router {
  const { db } = context;
  const router = Router();

  async function admitted(request: Request, feed: string): Promise<{ member: Member; journals: Journal[] }> {
    const member = await keyHolder(context, request, 'export');
    const journals = await indicatorJournals(context, member);
    await logRead(context, member, FEEDS_PATH + feed);
    return { member, journals };
  }

  for (const list of blocklistNames) {
    const path = `/blocklists/${list}.txt`;
    router.get(path, async (request, response) => {
      const { member, journals } = await admitted(request, path);
      await stream(
        response,
        'text/plain; charset=utf-8',
        textOf(blocklistOf(db, member.organisationId, journals, list)),
      );
    });
  }

  for (const name of collectionNames) {
    const path = `/stix/${name}.json`;
    router.get(path, async (request, response) => {
      const member = await keyHolder(context, request, 'export');
      const journal = whole(await journalFor(context, member, name));
      await logRead(context, member, FEEDS_PATH + path);
      await stream(response, STIX_MEDIA_TYPE, bundleOf(context, journal));
    });
  }

  // MISP adds a slash to the address that it was given, though that may end in one.
  return router
    .get('/misp/{/}manifest.json', async (request, response) => {
      response.json(await manifestOf(db, (await admitted(request, '/misp')).journals));
    })
    .get('/misp/{/}hashes.csv', async (request, response) => {
      await stream(response, 'text/csv', hashesOf(db, (await admitted(request, '/misp')).journals));
    })
    .get('/misp/{/}:uuid.json', async (request, response) => {
      const event = await eventOf(db, (await admitted(request, '/misp')).journals, request.params.uuid);
      if (!event) throw notFound();
      response.json(event);
    })
    .use((request, response) => {
      if (['GET', 'HEAD'].includes(request.method)) throw notFound();
      response.set('Allow', 'GET, HEAD');
      throw refuse(405, 'exchange_read_only');
    });
}

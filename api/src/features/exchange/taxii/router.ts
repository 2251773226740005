import { type ErrorRequestHandler, type Request, type RequestHandler, type Response, Router } from 'express';
import type { Member } from '#core/access/member.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { describeRefusal, localeOf, toRefusal } from '#http/failures.ts';
import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import { translator } from '#platform/i18n.ts';
import {
  type CollectionName,
  collectionIds,
  collectionNames,
  TAXII_PATH,
  TAXII_ROOT,
} from '#shared/catalog/exchange.ts';
import { stixTypesOf, withObjects } from '../formats/stix.ts';
import { STIX_MEDIA_TYPE, type StixObject, versionOf } from '../formats/stix-common.ts';
import { type Entry, selectEntries } from '../journal/journal.ts';
import { keyHolder, logRead } from '../key-holder.ts';
import { journalFor, maySee } from '../reading.ts';
import { dateAddedOf, idCondition, readQuery } from './query.ts';

const TAXII_MEDIA_TYPE = 'application/taxii+json;version=2.1';
const COLLECTION = `${TAXII_ROOT}/collections/:collection`;

/** Not `json`, which would add a charset that strict clients do not expect. */
function send(response: Response, body: object): void {
  const content = Buffer.from(JSON.stringify(body));
  response.setHeader('Content-Type', TAXII_MEDIA_TYPE).setHeader('Content-Length', content.length).end(content);
}

function collectionOf({ params }: Request): CollectionName {
  const found = collectionNames.find((name) => [name, collectionIds[name]].includes(String(params.collection)));
  if (!found) throw notFound();
  return found;
}

function describeCollection(request: Request, member: Member, name: CollectionName): object {
  const t = translator(localeOf(request));
  return {
    id: collectionIds[name],
    alias: name,
    title: t(`exchange.collections.${name}.title`),
    description: t(`exchange.collections.${name}.text`),
    can_read: member.permissions.includes('export') && maySee(member, name),
    can_write: false,
    media_types: [STIX_MEDIA_TYPE],
  };
}

const requireMediaType: RequestHandler = (request, _response, next) => {
  if (!request.accepts([TAXII_MEDIA_TYPE, 'application/json'])) throw refuse(406, 'taxii_not_acceptable');
  next();
};

function failureHandler({ log }: Context): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const refusal = toRefusal(error);
    const { status, details } = refusal;
    if (status >= 500) log.error({ error, method: request.method, path: request.path }, 'request failed');
    if (details.retryAfterSeconds) response.set('Retry-After', String(details.retryAfterSeconds));
    const { message, code } = describeRefusal(refusal, localeOf(request));
    const body = {
      title: message,
      error_code: String(code),
      http_status: String(status),
    };
    send(response.status(status), body);
  };
}

export function taxiiRouter(context: Context): Router {
  const rootUrl = `${context.settings.publicUrl}${TAXII_PATH}${TAXII_ROOT}/`;

  const about =
    (bodyOf: (request: Request, member: Member) => object): RequestHandler =>
    async (request, response) =>
      send(response, bodyOf(request, await keyHolder(context, request)));

  const page =
    (field: 'objects' | 'versions', present: (entry: Entry, object: StixObject) => unknown): RequestHandler =>
    async (request, response) => {
      const member = await keyHolder(context, request, 'export');
      const journal = await journalFor(context, member, collectionOf(request));
      const types = stixTypesOf(journal);
      const { selection, limit } = readQuery(request, types);
      const { id } = request.params;
      if (id && (await selectEntries(context.db, journal, idCondition(types, [String(id)]))).length === 0)
        throw notFound();
      await logRead(context, member, `${TAXII_PATH}${TAXII_ROOT}/collections/${journal.name}`);

      const found = await selectEntries(context.db, journal, sql`${selection} LIMIT ${limit + 1}`);
      const pairs = await withObjects(context, journal, found.slice(0, limit));
      const [first, last] = [pairs[0]?.[0], pairs.at(-1)?.[0]];
      if (first && last)
        response.set({
          'X-TAXII-Date-Added-First': dateAddedOf(first.position),
          'X-TAXII-Date-Added-Last': dateAddedOf(last.position),
        });
      const more = found.length > limit;
      send(response, {
        more,
        ...(more && { next: String(found[limit - 1]?.position) }),
        ...(first && { [field]: pairs.map(([entry, object]) => present(entry, object)) }),
      });
    };

  const manifestRecord = (entry: Entry, { id }: StixObject): object => ({
    id,
    date_added: dateAddedOf(entry.position),
    version: versionOf(entry),
    media_type: STIX_MEDIA_TYPE,
  });

  return (
    Router()
      .use(requireMediaType)
      .get(
        '/',
        about(() => ({ title: 'Ronda', default: rootUrl, api_roots: [rootUrl] })),
      )
      // Nothing can be posted, but the standard wants a length above zero.
      .get(
        TAXII_ROOT,
        about(() => ({ title: 'Ronda', versions: [TAXII_MEDIA_TYPE], max_content_length: 1 })),
      )
      .get(
        `${TAXII_ROOT}/collections`,
        about((request, member) => ({
          collections: collectionNames.map((name) => describeCollection(request, member, name)),
        })),
      )
      .get(
        COLLECTION,
        about((request, member) => describeCollection(request, member, collectionOf(request))),
      )
      .get(`${COLLECTION}/manifest`, page('objects', manifestRecord))
      .get(
        `${COLLECTION}/objects{/:id}`,
        page('objects', (_entry, object) => object),
      )
      .get(`${COLLECTION}/objects/:id/versions`, page('versions', versionOf))
      .use(async (request) => {
        await keyHolder(context, request);
        throw ['GET', 'HEAD'].includes(request.method) ? notFound() : refuse(403, 'exchange_read_only');
      })
      .use(failureHandler(context))
  );
}

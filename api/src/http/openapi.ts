import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponseObject,
} from 'zod-openapi';
import { apiTopics, topicOf } from '#shared/catalog/api-topics.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import { API_PREFIX, type Endpoint, hasBody, isOpenToKeys, pathParameters } from '#shared/contract/endpoint.ts';
import { failure, fileDownload } from '#shared/contract/fields.ts';
import indonesian from '../../../content/open-api/id.json' with { type: 'json' };
import manifest from '../../../package.json' with { type: 'json' };
import { exampleOf } from './examples.ts';

const BINARY = { type: 'string', format: 'binary' } as const;

const failed = (description: string): ZodOpenApiResponseObject => ({
  description,
  content: { 'application/json': { schema: failure } },
});

/** `GET /findings/{id}/events` is `getFindingsByIdEvents`. It lasts as long as the route does. */
function operationIdOf({ method, path }: Endpoint): string {
  const words = path.replaceAll('{', 'by-').match(/[a-z\d]+/gi) ?? [];
  return method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}

function describeInput(endpoint: Endpoint): Pick<ZodOpenApiOperationObject, 'requestParams' | 'requestBody'> {
  const { input, cost, upload } = endpoint;
  const example = exampleOf(endpoint);
  const inPath = pathParameters(endpoint);
  const others = Object.keys(input.shape).filter((name) => !inPath.includes(name));
  const parameters = (names: string[]): z.ZodObject =>
    z.object(
      Object.fromEntries(names.map((name) => [name, input.shape[name].meta({ param: { example: example[name] } })])),
    );
  const fields = z.object(Object.fromEntries(others.map((name) => [name, input.shape[name]])));
  const bodyExample = Object.fromEntries(Object.entries(example).filter(([name]) => others.includes(name)));
  const content = upload
    ? { 'multipart/form-data': { schema: fields.extend({ file: z.file() }), example: bodyExample } }
    : { 'application/json': { schema: fields, example: bodyExample } };
  return {
    requestParams: {
      path: parameters(inPath),
      ...(!hasBody(endpoint) && { query: parameters(others) }),
      ...(cost && { header: z.object({ 'Idempotency-Key': z.string().optional() }) }),
    },
    ...(hasBody(endpoint) && { requestBody: { content } }),
  };
}

function describe(endpoint: Endpoint, locale: Locale): ZodOpenApiOperationObject {
  const { method, path, summary, access, cost, output } = endpoint;
  const translated = locale === 'id' && (indonesian as Record<string, string>)[`${method} ${path}`];
  const schemes = isOpenToKeys(endpoint) ? ['apiKey', 'bearer'] : ['bearer'];
  return {
    operationId: operationIdOf(endpoint),
    tags: [topicOf(path)],
    summary: translated || summary,
    description: `Access: ${access}.${cost ? ' Costs one request from the quota.' : ''}`,
    'x-access': access,
    'x-paid': Boolean(cost),
    security: access === 'public' ? [] : schemes.map((scheme) => ({ [scheme]: [] })),
    ...describeInput(endpoint),
    responses: {
      200: {
        description: 'Success',
        content:
          output === fileDownload
            ? { 'application/octet-stream': { schema: BINARY } }
            : { 'application/json': { schema: output } },
      },
      429: { $ref: '#/components/responses/tooManyRequests' },
      default: failed('Failure'),
    },
  };
}

export function openApiDocument(endpoints: Endpoint[], locale: Locale = 'en'): Record<string, unknown> {
  const paths: ZodOpenApiPathsObject = {};
  for (const endpoint of endpoints) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: describe(endpoint, locale) };
  }
  const retryAfter = z.object({ 'Retry-After': z.number().int().meta({ description: 'Seconds to wait' }) });
  return {
    ...createDocument({
      openapi: '3.1.0',
      info: {
        title: 'Ronda',
        version: manifest.version,
        description: manifest.description,
        license: { name: manifest.license, identifier: manifest.license },
      },
      servers: [{ url: API_PREFIX }],
      tags: Object.keys(apiTopics).map((name) => ({ name })),
      components: {
        schemas: { failure },
        responses: { tooManyRequests: { ...failed('Too many requests'), headers: retryAfter } },
        securitySchemes: {
          apiKey: { type: 'http', scheme: 'bearer', description: 'An API key, which starts with ronda_key_' },
          bearer: { type: 'http', scheme: 'bearer', description: 'The token that POST /auth/sign-in gives' },
        },
      },
      paths,
    }),
  };
}

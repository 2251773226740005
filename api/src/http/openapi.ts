import { z } from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { API_PREFIX, type Endpoint, hasBody, pathParameters } from '#shared/contract/endpoint.ts';
import { failure, fileDownload } from '#shared/contract/fields.ts';
import manifest from '../../../package.json' with { type: 'json' };

const BINARY = { type: 'string', format: 'binary' } as const;

function describe(endpoint: Endpoint): ZodOpenApiOperationObject {
  const { summary, access, cost, input, output, upload } = endpoint;
  const isInPath = ([name]: [string, unknown]): boolean => pathParameters(endpoint).includes(name);
  const path = z.object(Object.fromEntries(Object.entries(input.shape).filter(isInPath)));
  const rest = z.object(Object.fromEntries(Object.entries(input.shape).filter((entry) => !isInPath(entry))));
  const body = upload
    ? { 'multipart/form-data': { schema: rest.extend({ file: z.file() }) } }
    : { 'application/json': { schema: rest } };
  return {
    summary,
    description: `Access: ${access}.${cost ? ' Costs one request from the quota.' : ''}`,
    security: access === 'public' ? [] : [{ bearer: [] }],
    requestParams: {
      path,
      ...(!hasBody(endpoint) && { query: rest }),
      ...(cost && { header: z.object({ 'Idempotency-Key': z.string().optional() }) }),
    },
    ...(hasBody(endpoint) && { requestBody: { content: body } }),
    responses: {
      200: {
        description: 'Success',
        content:
          output === fileDownload
            ? { 'application/octet-stream': { schema: BINARY } }
            : { 'application/json': { schema: output } },
      },
      default: { description: 'Failure', content: { 'application/json': { schema: failure } } },
    },
  };
}

export function openApiDocument(endpoints: Endpoint[]): Record<string, unknown> {
  const paths: ZodOpenApiPathsObject = {};
  for (const endpoint of endpoints) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: describe(endpoint) };
  }
  return {
    ...createDocument({
      openapi: '3.1.0',
      info: { title: 'Ronda', version: manifest.version },
      servers: [{ url: API_PREFIX }],
      components: { schemas: { failure }, securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
      paths,
    }),
  };
}

import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { nothing } from './fields.ts';

export const getHealth = endpoint({
  summary: 'Whether the API can reach its databases',
  method: 'GET',
  path: '/health',
  isEssential: true,
  access: 'public',
  input: nothing,
  output: z.object({ status: z.literal('ok') }),
});

export const getOpenApi = endpoint({
  summary: 'This document',
  method: 'GET',
  path: '/openapi.json',
  access: 'public',
  input: nothing,
  output: z.record(z.string(), z.unknown()),
});

export const getReadiness = endpoint({
  summary: 'Whether this server should be sent requests: its databases answer promptly, and are of its version',
  method: 'GET',
  path: '/ready',
  isEssential: true,
  access: 'public',
  input: nothing,
  output: z.object({ status: z.literal('ready') }),
});

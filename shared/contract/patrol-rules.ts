// What a cyber patrol is made of: targets and detections.
import * as z from 'zod';
import { detectionTypes, MAX_SCAN_OPTIONS, scanOptions, targetTypes } from '../catalog/patrols.ts';
import type { Problems } from './check-input.ts';
import { endpoint } from './endpoint.ts';
import { done, id, listOf, nothing, requiredText, timestamp } from './fields.ts';
import { allowance } from './subscription.ts';

const described = {
  name: requiredText(100),
  category: requiredText(100),
  description: z.string().trim().max(1000).default(''),
  isImportant: z.boolean().default(false),
};
const stored = { id: z.number(), isSample: z.boolean(), patrolCount: z.number(), createdAt: timestamp };

export const targetFields = z.object({
  ...described,
  type: z.enum(targetTypes),
  /** Names and their aliases, domains, page addresses or X accounts, by the type. */
  keywords: z.array(requiredText(500)).min(1, 'validation.atLeastOne').max(20),
});
const target = targetFields.extend(stored);
export type PatrolTarget = z.infer<typeof target>;

export const detectionRule = z.object({
  type: z.enum(detectionTypes, { error: ({ input }) => (Array.isArray(input) ? 'validation.oneType' : undefined) }),
  options: z.array(z.enum(scanOptions)).min(1, 'validation.atLeastOne').max(MAX_SCAN_OPTIONS, 'validation.twoOptions'),
  keywords: z.array(requiredText(100)).max(1000).default([]),
  exclusions: z.array(requiredText(100)).max(200).default([]),
});
export type DetectionRule = z.infer<typeof detectionRule>;

export const detectionFields = detectionRule.extend(described);
const detection = detectionFields.extend({ ...stored, isStopped: z.boolean() });
export type Detection = z.infer<typeof detection>;

/** The rules that hold between a detection's fields, in a form and at the server. */
export function detectionProblems({ type, options, keywords }: DetectionRule): Problems {
  if (type === 'x' && options.includes('technology')) return { options: [{ key: 'validation.noTechnologyOnX' }] };
  // Hidden links and cloaking are found on a site with no keyword at all.
  const needsKeywords = options.includes('keyword') || (options.includes('hidden') && type !== 'website');
  return needsKeywords && keywords.length === 0 ? { keywords: [{ key: 'validation.atLeastOne' }] } : {};
}

export const listTargets = endpoint({
  summary: 'What patrols protect, newest first',
  method: 'GET',
  path: '/patrol-target',
  access: 'findings.view',
  input: nothing,
  output: listOf(target).extend({ allowance }),
});

export const addTarget = endpoint({
  summary: 'Add a target',
  method: 'POST',
  path: '/patrol-target',
  access: 'patrol.manage',
  input: targetFields,
  output: target,
});

export const updateTarget = endpoint({
  summary: "Replace a target's fields. Its patrols look at the past again if its keywords change",
  method: 'PATCH',
  path: '/patrol-target/{id}',
  access: 'patrol.manage',
  input: targetFields.extend({ id }),
  output: target,
});

export const removeTarget = endpoint({
  summary: 'Remove a target that no patrol uses',
  method: 'DELETE',
  path: '/patrol-target/{id}',
  access: 'patrol.manage',
  input: z.object({ id }),
  output: done,
});

export const listDetections = endpoint({
  summary: 'What patrols look for, newest first',
  method: 'GET',
  path: '/patrol-detection',
  access: 'findings.view',
  input: nothing,
  output: listOf(detection).extend({
    allowance,
    /** Why a type of detection cannot run on this installation. */
    unavailable: z.object({
      website: z.enum(['websites_off']).optional(),
      x: z.enum(['x_off', 'x_no_key']).optional(),
    }),
  }),
});

export const addDetection = endpoint({
  summary: 'Add a detection',
  method: 'POST',
  path: '/patrol-detection',
  access: 'patrol.manage',
  example: { keywords: ['bocor'] },
  input: detectionFields,
  output: detection,
});

export const updateDetection = endpoint({
  summary: "Replace a detection's fields. Its patrols look at the past again if its rule changes",
  method: 'PATCH',
  path: '/patrol-detection/{id}',
  access: 'patrol.manage',
  example: { keywords: ['bocor', 'dijual'] },
  input: detectionFields.extend({ id }),
  output: detection,
});

export const switchDetection = endpoint({
  summary: 'Stop a detection, and with it every patrol that uses it, or continue it',
  method: 'POST',
  path: '/patrol-detection/{id}/state',
  access: 'patrol.manage',
  input: z.object({ id, isStopped: z.boolean() }),
  output: detection,
});

export const removeDetection = endpoint({
  summary: 'Remove a detection that no patrol uses',
  method: 'DELETE',
  path: '/patrol-detection/{id}',
  access: 'patrol.manage',
  input: z.object({ id }),
  output: done,
});

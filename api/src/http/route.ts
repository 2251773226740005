import type { Request, Router } from 'express';
import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import type { Actor } from '#core/audit/activity.ts';
import type { SampleFile } from '#core/samples.ts';
import type { Context } from '#platform/context.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';

export interface Call<Of extends Endpoint> {
  context: Context;
  input: z.output<Of['input']>;
  member: Of['access'] extends 'public' ? undefined : Member;
  locale: Locale;
  request: Request;
  /** Makes a paid action free, when its answer is that the work could not be done. */
  waiveCharge(): void;
}

type Handler<Of extends Endpoint> = (call: Call<Of>) => Promise<z.input<Of['output']>>;

export interface Route {
  endpoint: Endpoint;
  handle(call: Omit<Call<Endpoint>, 'member'> & { member: Member | undefined }): Promise<unknown>;
}

/** The handler runs only after the binder has checked access, validated the input and taken any charge. */
export function route<Of extends Endpoint>(endpoint: Of, handle: Handler<Of>): Route {
  return { endpoint, handle: handle as Route['handle'] };
}

export const DONE = { ok: true } as const;

/** Another protocol, served outside the API's prefix and its contract. It has no session, and words its own failures. */
export interface Mount {
  path: string;
  router(context: Context): Router;
}

export interface Feature {
  routes: Route[];
  mounts?: Mount[];
  jobs?: JobKind<Context, never>[];
  /** For watching that has a schedule of its own, such as a patrol or a scan: `ronda patrol` runs it all, due or not. */
  patrolNow?(context: Context, signal: AbortSignal): Promise<void>;
  /** Its part of the sample data. The files are imported first; `load` is for the actor's organisation, `remove` for all. */
  samples?: {
    files?(): SampleFile[];
    load?(context: Context, actor: Actor): Promise<void>;
    /** For what is built on the sample findings. */
    afterFindings?(context: Context, actor: Actor): Promise<void>;
    remove(context: Context): Promise<void>;
  };
}

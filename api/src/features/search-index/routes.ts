import type { Feature } from '#http/route.ts';
import { buildIndexesJob, updateIndexesJob } from './jobs.ts';

export const searchIndexFeature: Feature = { routes: [], jobs: [buildIndexesJob, updateIndexesJob] };

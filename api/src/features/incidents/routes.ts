import type { Feature } from '#http/route.ts';
import { clockRoutes } from './clock-routes.ts';
import { incidentRoutes } from './incident-routes.ts';
import { letterRoutes } from './letter-routes.ts';
import { profileRoutes } from './profile-routes.ts';
import { reminderJob, sendReminders } from './reminders.ts';
import { samples } from './samples.ts';
import { timelineRoutes } from './timeline-routes.ts';

export const incidentsFeature: Feature = {
  routes: [...profileRoutes, ...incidentRoutes, ...timelineRoutes, ...letterRoutes, ...clockRoutes],
  jobs: [reminderJob],
  patrolNow: sendReminders,
  samples,
};

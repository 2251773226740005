import type { Feature } from '#http/route.ts';
import { callbackRouter } from './flow.ts';
import { identityRoutes } from './identity-routes.ts';
import { CALLBACK_PREFIX } from './openid.ts';
import { settingsRoutes } from './settings-routes.ts';
import { signInRoutes } from './sign-in-routes.ts';
import { trialRoutes } from './trial-routes.ts';

export const singleSignOnFeature: Feature = {
  routes: [...signInRoutes, ...settingsRoutes, ...trialRoutes, ...identityRoutes],
  mounts: [{ path: CALLBACK_PREFIX, router: callbackRouter }],
};

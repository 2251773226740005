import { forgetConsent } from './consent.ts';
import { $authStatus } from './stores.ts';

/** After any way of signing in. */
export function enterDashboard(address: string): void {
  forgetConsent();
  $authStatus.set('authenticated');
  location.assign(address);
}

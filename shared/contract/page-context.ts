import type { Session } from './auth.ts';

/** What the server gives the site for each page that it renders on demand. */
export interface PageContext {
  session: Session | null;
  /** Starts a session if there is none, so call it before the page is sent. */
  csrfToken(): Promise<string>;
  isInMaintenance?: boolean;
  allowsSignUp?: boolean;
  /** A bot check's provider, which the page's content security policy must admit. */
  botCheckOrigin?: string;
  /** Set when the request failed before it reached the site, which then shows its error screen. */
  failureStatus?: number;
}

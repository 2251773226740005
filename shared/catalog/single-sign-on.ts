export const singleSignOnActivity = [
  'providerSaved',
  'providerTested',
  'providerRemoved',
  'singleSignOnOff',
  'singleSignOnAllowed',
  'singleSignOnRequired',
  'identityLinked',
  'identityUnlinked',
  'signedInByProvider',
  'providerSignInRefused',
] as const;

export const SINGLE_SIGN_ON_PAGE = '/dashboard/settings/single-sign-on';

/** How the client secret goes to the token endpoint. */
export const secretMethods = ['client_secret_post', 'client_secret_basic'] as const;
export type SecretMethod = (typeof secretMethods)[number];

export const signOnModes = ['off', 'allowed', 'required'] as const;
export type SignOnMode = (typeof signOnModes)[number];

/** Why single sign-on failed. Each is the code of a failure, and has the message `errors.<code>`. */
export const signOnProblems = [
  'sso_connection_off',
  'sso_not_offered',
  'sso_expired',
  'sso_address_refused',
  'sso_unreachable',
  'sso_not_a_provider',
  'sso_issuer_differs',
  'sso_client_rejected',
  'sso_denied',
  'sso_request_rejected',
  'sso_answer_invalid',
  'sso_no_email',
  'sso_email_unverified',
  'sso_domain_unverified',
  'sso_no_member',
  'sso_invited',
  'sso_operator',
  'sso_linked_to_another',
] as const;
export type SignOnProblem = (typeof signOnProblems)[number];

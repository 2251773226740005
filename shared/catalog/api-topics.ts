/** The groups of the API reference: each one's message, and how its paths begin. */
export const apiTopics = {
  findings: ['findings', 'overview'],
  incidents: ['incidents'],
  reports: ['reports'],
  search: ['{segment}', 'global-breach'],
  breachAlert: ['breach-alert', 'alerts'],
  patrol: ['{scheduler}', 'patrols', 'patrol-target', 'patrol-detection'],
  attackSurface: ['attack-surface'],
  brand: ['brand'],
  supplyChain: ['suppliers', 'companies'],
  cve: ['cve', 'product-watches'],
  threats: ['threat-feeds', 'phishing-feed'],
  osint: ['osint'],
  exchange: ['exchange'],
  subscription: ['quota', 'subscription'],
  activity: ['activity'],
  account: ['auth', 'account', 'api-keys', 'single-sign-on'],
  organisation: ['organisation', 'team', 'users'],
  operator: ['operator'],
  other: [],
} satisfies Record<string, string[]>;
export type ApiTopic = keyof typeof apiTopics;

export function topicOf(path: string): ApiTopic {
  const [, start = ''] = path.split('/');
  const found = Object.entries<string[]>(apiTopics).find(([, starts]) => starts.includes(start));
  return (found?.[0] ?? 'other') as ApiTopic;
}

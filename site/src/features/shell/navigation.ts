import {
  BellRing,
  Biohazard,
  Braces,
  Bug,
  Building,
  Building2,
  Cable,
  Database,
  FileChartColumn,
  Fish,
  Flashlight,
  Gauge,
  Globe,
  Inbox,
  KeyRound,
  Layers,
  LayoutDashboard,
  type LucideIcon,
  Mail,
  Radar,
  ScrollText,
  Search,
  Server,
  ShieldCheck,
  Siren,
  Truck,
  UserRound,
  Users,
  VenetianMask,
} from 'lucide-react';
import type { Access } from '#shared/catalog/permissions.ts';

interface Destination {
  path: string;
  /** Its label is the message `<screen>.title`. */
  screen: string;
  icon: LucideIcon;
  access: Access;
}

interface Group {
  /** Its heading is the message `shell.groups.<group>`. The daily pages have none, and are always in view. */
  group?: string;
  /** It starts folded, unless it holds the current page. */
  isSeldomUsed?: boolean;
  destinations: Destination[];
}

/** The sidebar, and who may open each page. */
export const navigation: Group[] = [
  {
    destinations: [
      { path: '/dashboard', screen: 'overview', icon: LayoutDashboard, access: 'member' },
      { path: '/dashboard/findings', screen: 'findings', icon: Inbox, access: 'findings.view' },
      { path: '/dashboard/incidents', screen: 'incidents', icon: Siren, access: 'findings.view' },
      { path: '/dashboard/dark-web', screen: 'search', icon: Search, access: 'search' },
      { path: '/dashboard/reports', screen: 'reports', icon: FileChartColumn, access: 'findings.view' },
    ],
  },
  {
    group: 'monitor',
    destinations: [
      { path: '/dashboard/breach-alert', screen: 'breachAlert', icon: BellRing, access: 'findings.view' },
      { path: '/dashboard/cyber-patrol', screen: 'patrol', icon: Flashlight, access: 'findings.view' },
      { path: '/dashboard/attack-surface', screen: 'attackSurface', icon: Globe, access: 'findings.view' },
      { path: '/dashboard/brand', screen: 'brand', icon: VenetianMask, access: 'findings.view' },
      { path: '/dashboard/supply-chain', screen: 'supplyChain', icon: Truck, access: 'findings.view' },
    ],
  },
  {
    group: 'intelligence',
    destinations: [
      { path: '/dashboard/cve', screen: 'cve', icon: Bug, access: 'search' },
      { path: '/dashboard/threat-feeds', screen: 'threats', icon: Biohazard, access: 'search' },
      { path: '/dashboard/phishing-feed', screen: 'phishing', icon: Fish, access: 'search' },
      { path: '/dashboard/osint', screen: 'osint', icon: Radar, access: 'search' },
    ],
  },
  {
    group: 'settings',
    isSeldomUsed: true,
    destinations: [
      { path: '/dashboard/settings', screen: 'account', icon: UserRound, access: 'account' },
      { path: '/dashboard/users', screen: 'team', icon: Users, access: 'team.manage' },
      { path: '/dashboard/settings/organisation', screen: 'organisation', icon: Building2, access: 'member' },
      { path: '/dashboard/settings/single-sign-on', screen: 'singleSignOn', icon: KeyRound, access: 'owner' },
      { path: '/dashboard/open-api', screen: 'openApi', icon: Braces, access: 'member' },
      { path: '/dashboard/settings/subscription', screen: 'subscription', icon: Gauge, access: 'subscription.view' },
      { path: '/dashboard/settings/activity', screen: 'activity', icon: ScrollText, access: 'activity.view' },
    ],
  },
  {
    group: 'operator',
    isSeldomUsed: true,
    destinations: [
      { path: '/dashboard/operator/organisations', screen: 'tenants', icon: Building, access: 'operator' },
      { path: '/dashboard/operator/plans', screen: 'tenants.plans', icon: Layers, access: 'operator' },
      { path: '/dashboard/operator/sources', screen: 'sources', icon: Database, access: 'operator' },
      {
        path: '/dashboard/operator/approvals',
        screen: 'organisation.approvals',
        icon: ShieldCheck,
        access: 'operator',
      },
      { path: '/dashboard/operator/connections', screen: 'connections', icon: Cable, access: 'operator' },
      { path: '/dashboard/operator/outbox', screen: 'outbox', icon: Mail, access: 'operator' },
      { path: '/dashboard/operator/installation', screen: 'installation', icon: Server, access: 'operator' },
    ],
  },
];

export const aliases = new Map([
  ['/dashboard/teams', '/dashboard/users'],
  ['/dashboard/api-documentation', '/dashboard/open-api'],
  ['/dashboard/log-activity', '/dashboard/settings/activity'],
]);

export const destinations = navigation.flatMap((group) => group.destinations);

/** The nearest destination at or above a path. Its access guards the pages under it too. */
export function destinationOf(path: string): Destination | undefined {
  const above = destinations.filter((each) => `${path}/`.startsWith(`${each.path}/`));
  return above.sort((a, b) => b.path.length - a.path.length)[0];
}

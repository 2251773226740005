import {
  Building2,
  Database,
  Inbox,
  LayoutDashboard,
  type LucideIcon,
  Mail,
  ScrollText,
  Search,
  ShieldCheck,
} from 'lucide-react';
import type { Access } from '#shared/catalog/permissions.ts';

interface Destination {
  path: string;
  /** Its label is the message `<screen>.title`. */
  screen: string;
  icon: LucideIcon;
  access: Access;
}

/** The sidebar, and who may open each page. */
export const navigation: { group: string; destinations: Destination[] }[] = [
  {
    group: 'monitor',
    destinations: [
      { path: '/dashboard', screen: 'overview', icon: LayoutDashboard, access: 'member' },
      { path: '/dashboard/findings', screen: 'findings', icon: Inbox, access: 'findings.view' },
      { path: '/dashboard/dark-web', screen: 'search', icon: Search, access: 'search' },
    ],
  },
  {
    group: 'settings',
    destinations: [
      { path: '/dashboard/settings/organisation', screen: 'organisation', icon: Building2, access: 'member' },
      { path: '/dashboard/settings/activity', screen: 'activity', icon: ScrollText, access: 'activity.view' },
    ],
  },
  {
    group: 'operator',
    destinations: [
      { path: '/dashboard/operator/sources', screen: 'sources', icon: Database, access: 'operator' },
      {
        path: '/dashboard/operator/approvals',
        screen: 'organisation.approvals',
        icon: ShieldCheck,
        access: 'operator',
      },
      { path: '/dashboard/operator/outbox', screen: 'outbox', icon: Mail, access: 'operator' },
    ],
  },
];

export const aliases = new Map([
  ['/verify-forgot-totp', '/login'],
  ['/dashboard/settings', '/dashboard/settings/organisation'],
  ['/dashboard/log-activity', '/dashboard/settings/activity'],
]);

export function accessTo(path: string): Access {
  const destination = navigation.flatMap(({ destinations }) => destinations).find((each) => each.path === path);
  return destination?.access ?? (path.startsWith('/dashboard/') ? 'member' : 'public');
}

import { isIP } from 'node:net';
import path from 'node:path';
import envPaths from 'env-paths';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { ExplainedError } from '../errors.ts';
import { lastOfEach } from '../one-of-each.ts';
import { SECOND } from '../time.ts';
import { commonPorts, isPort, readScanPort, type ScanPort } from './scan-ports.ts';

export type Environment = Record<string, string | undefined>;

export interface Settings {
  host: string;
  port: number;
  /** Where a worker that runs alone answers health checks. Without it, it listens nowhere. */
  workerPort: number | undefined;
  /** Without a trailing slash. */
  publicUrl: string;
  dataDir: string;
  databaseUrl: string | undefined;
  secretKey: string | undefined;
  openSearchUrl: string | undefined;
  /** Without one, /metrics is off. */
  metricsToken: string | undefined;
  smtpUrl: string | undefined;
  mailFrom: string;
  torProxyUrl: string | undefined;
  i2pProxyUrl: string | undefined;
  turnstile: { siteKey: string; secretKey: string; origin: string } | undefined;
  dnsServers: string[];
  allowNetworks: string[];
  scan: {
    /** Asked for a page on any address. */
    webPorts: ScanPort[];
    /** Probed only inside an organisation's approved ranges. */
    otherPorts: ScanPort[];
    /** Milliseconds for one connection, from start to end. */
    timeout: number;
  };
  trustProxy: boolean | number | string;
  offline: boolean;
  logLevel: string;
  /** By source id. */
  sources: Record<string, { url?: string; key?: string }>;
}

function urlWith(...protocols: string[]): z.ZodString {
  const isValid = (value: string): boolean => {
    const url = URL.parse(value);
    return url !== null && url.hostname !== '' && protocols.includes(url.protocol.slice(0, -1));
  };
  return z.string().refine(isValid, `must be a URL that starts with ${protocols.join(':// or ')}://`);
}

function listOf(isValid: (item: string) => boolean, problem: string): z.ZodType<string[], string | undefined> {
  return z
    .string()
    .default('')
    .transform((value) => value.split(/[\s,]+/).filter(Boolean))
    .refine((items) => items.every(isValid), problem);
}

const isNetwork = (value: string): boolean => isIP(value) !== 0 || ipaddr.isValidCIDR(value);
const isDnsServer = (value: string): boolean => isIP(value) !== 0 || isIP(hostOfDnsServer(value)) !== 0;

/** The address in `192.0.2.1:5353` or `[::1]:5353`. */
export function hostOfDnsServer(server: string): string {
  return isIP(server) ? server : server.replace(/:\d+$/, '').replace(/^\[|\]$/g, '');
}

const trustProxy = z
  .string()
  .default('false')
  .transform((value) => {
    if (/^\d+$/.test(value)) return Number(value);
    return /^(true|false|off)$/i.test(value) ? value.toLowerCase() === 'true' : value;
  })
  .refine(
    (value) =>
      typeof value !== 'string' ||
      value.split(/\s*,\s*/).every((item) => isNetwork(item) || /^(loopback|linklocal|uniquelocal)$/.test(item)),
    'must be true, a number of proxies, or a list of their addresses',
  );

const PORT_RANGE = 'must be a number from 1 to 65535';
const TIMEOUT_RANGE = 'must be a number of seconds from 1 to 60';
const MAX_SCAN_PORTS = 200;
const WEB_PORTS = 'must be two ports, for HTTP and HTTPS';
const webUrl = urlWith('http', 'https');
const port = z.coerce.number(PORT_RANGE).int(PORT_RANGE).min(1, PORT_RANGE).max(65535, PORT_RANGE);

const variables = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: port.default(4321),
  RONDA_WORKER_PORT: port.optional(),
  PUBLIC_URL: webUrl.refine((value) => (URL.parse(value)?.pathname ?? '/') === '/', 'must have no path').optional(),
  RONDA_DATA_DIR: z.string().default(envPaths('ronda', { suffix: '' }).data),
  DATABASE_URL: urlWith('mysql')
    .refine((value) => URL.parse(value)?.pathname.slice(1) !== '', 'must end with the name of a database')
    .optional(),
  RONDA_SECRET_KEY: z.string().min(32, 'must be at least 32 characters').optional(),
  OPENSEARCH_URL: webUrl.optional(),
  RONDA_METRICS_TOKEN: z.string().min(16, 'must be at least 16 characters').optional(),
  SMTP_URL: urlWith('smtp', 'smtps').optional(),
  MAIL_FROM: z.string().includes('@', 'must be an email address').optional(),
  TOR_PROXY_URL: urlWith('socks5', 'socks5h', 'http').optional(),
  I2P_PROXY_URL: urlWith('socks5', 'socks5h', 'http').optional(),
  TURNSTILE_SITE_KEY: z.string().optional(),
  TURNSTILE_SECRET_KEY: z.string().optional(),
  TURNSTILE_URL: webUrl.default('https://challenges.cloudflare.com'),
  DNS_SERVERS: listOf(isDnsServer, 'must be a list of IP addresses, each with an optional port'),
  RONDA_ALLOW_NETWORKS: listOf(isNetwork, 'must be a list of addresses or ranges such as 10.0.0.0/8'),
  RONDA_SCAN_WEB_PORTS: listOf(isPort, WEB_PORTS).refine(
    (ports) => ports.length === 0 || (ports.length === 2 && ports[0] !== ports[1]),
    WEB_PORTS,
  ),
  RONDA_SCAN_PORTS: listOf(
    (item) => item === 'none' || readScanPort(item) !== undefined,
    'must be none, or a list of ports such as 22,2222/ssh,9443/https',
  ).refine((ports) => ports.length <= MAX_SCAN_PORTS, `must be at most ${MAX_SCAN_PORTS} ports`),
  RONDA_SCAN_TIMEOUT: z.coerce.number(TIMEOUT_RANGE).min(1, TIMEOUT_RANGE).max(60, TIMEOUT_RANGE).default(6),
  RONDA_TRUST_PROXY: trustProxy,
  RONDA_OFFLINE: z.stringbool('must be 1 or 0').default(false),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

function readSourceSettings(given: Record<string, string>, problems: string[]): Settings['sources'] {
  const sources: Settings['sources'] = {};
  for (const [name, value] of Object.entries(given)) {
    const [, id, field] = /^RONDA_SOURCE_(.+)_(URL|KEY)$/.exec(name) ?? [];
    if (!id || !field) continue;
    if (field === 'URL' && !webUrl.safeParse(value).success) problems.push(`${name} must be an http or https URL`);
    const sourceId = id.toLowerCase().replaceAll('_', '-');
    sources[sourceId] = { ...sources[sourceId], [field.toLowerCase()]: value };
  }
  return sources;
}

function scanSettingsOf(values: z.output<typeof variables>): Settings['scan'] {
  const [http = 80, https = 443] = values.RONDA_SCAN_WEB_PORTS.map(Number);
  const listed = values.RONDA_SCAN_PORTS;
  const others = listed.length > 0 ? listed.flatMap((item) => readScanPort(item) ?? []) : commonPorts;
  return {
    webPorts: [
      { port: http, name: 'http' },
      { port: https, name: 'https' },
    ],
    otherPorts: lastOfEach(others, ({ port }) => port).filter(({ port }) => port !== http && port !== https),
    timeout: Math.round(values.RONDA_SCAN_TIMEOUT * SECOND),
  };
}

/** Names every bad variable at once, and never repeats a value, which may be a secret. */
export function readSettings(environment: Environment = process.env): Settings {
  const given: Record<string, string> = {};
  for (const [name, value] of Object.entries(environment)) if (value?.trim()) given[name] = value.trim();

  const parsed = variables.safeParse(given);
  const problems = parsed.error?.issues.map((issue) => `${String(issue.path[0])}: ${issue.message}`) ?? [];
  const sources = readSourceSettings(given, problems);
  const { TURNSTILE_SITE_KEY: siteKey, TURNSTILE_SECRET_KEY: secretKey } = given;
  if (Boolean(siteKey) !== Boolean(secretKey)) problems.push('TURNSTILE_SITE_KEY and TURNSTILE_SECRET_KEY go together');
  if (!parsed.success || problems.length > 0)
    throw new ExplainedError(`bad settings\n  ${[...new Set(problems)].join('\n  ')}`);

  const values = parsed.data;
  const reachableHost = ['0.0.0.0', '::'].includes(values.HOST) ? '127.0.0.1' : values.HOST;
  const urlHost = isIP(reachableHost) === 6 ? `[${reachableHost}]` : reachableHost;
  const publicUrl = new URL(values.PUBLIC_URL ?? `http://${urlHost}:${values.PORT}`);
  return {
    host: values.HOST,
    port: values.PORT,
    workerPort: values.RONDA_WORKER_PORT,
    publicUrl: publicUrl.origin,
    dataDir: path.resolve(values.RONDA_DATA_DIR),
    databaseUrl: values.DATABASE_URL,
    secretKey: values.RONDA_SECRET_KEY,
    openSearchUrl: values.OPENSEARCH_URL,
    metricsToken: values.RONDA_METRICS_TOKEN,
    smtpUrl: values.SMTP_URL,
    mailFrom: values.MAIL_FROM ?? `Ronda <ronda@${/^[a-z]/.test(publicUrl.host) ? publicUrl.hostname : 'localhost'}>`,
    torProxyUrl: values.TOR_PROXY_URL,
    i2pProxyUrl: values.I2P_PROXY_URL,
    turnstile: siteKey && secretKey ? { siteKey, secretKey, origin: new URL(values.TURNSTILE_URL).origin } : undefined,
    dnsServers: values.DNS_SERVERS,
    allowNetworks: values.RONDA_ALLOW_NETWORKS,
    scan: scanSettingsOf(values),
    trustProxy: values.RONDA_TRUST_PROXY,
    offline: values.RONDA_OFFLINE,
    logLevel: values.LOG_LEVEL,
    sources,
  };
}

import { isIP } from 'node:net';
import type { SendMailOptions, Transporter } from 'nodemailer';
import { SECOND } from '../time.ts';
import { isLoopback } from './address-guard.ts';
import { reachableAddresses } from './destination.ts';
import type { Resolver } from './resolver.ts';

export type SendMail = (message: SendMailOptions) => Promise<void>;

/** The operator chose this server, so it may be on a private network; offline mode still applies. */
async function transportTo(smtpUrl: string, resolver: Resolver, offline: boolean): Promise<Transporter> {
  const url = new URL(smtpUrl);
  const name = url.hostname.replace(/^\[|\]$/g, '');
  const secure = url.protocol === 'smtps:';
  const auth = url.username
    ? { user: decodeURIComponent(url.username), pass: decodeURIComponent(url.password) }
    : undefined;

  const addresses = await reachableAddresses(name, resolver, offline);
  const isLocal = addresses.every(isLoopback);
  const { createTransport } = await import('nodemailer');
  return createTransport({
    // Given a name, the library would make DNS queries of its own.
    host: addresses.find((address) => isIP(address) === 4) ?? addresses[0],
    port: Number(url.port || (secure ? 465 : 587)),
    secure,
    auth,
    // A password never crosses a network in clear text. Within one machine there is no one to hide from.
    requireTLS: auth !== undefined && !isLocal,
    ignoreTLS: url.searchParams.get('ignoreTLS') === 'true',
    tls: { servername: isIP(name) ? undefined : name, rejectUnauthorized: !isLocal },
    connectionTimeout: 15 * SECOND,
    greetingTimeout: 15 * SECOND,
    socketTimeout: 30 * SECOND,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
}

export function smtpSender(smtpUrl: string, resolver: Resolver, offline: boolean): SendMail {
  return async (message) => void (await (await transportTo(smtpUrl, resolver, offline)).sendMail(message));
}

/** Connects and signs in, and sends nothing. */
export async function verifySmtp(smtpUrl: string, resolver: Resolver, offline: boolean): Promise<void> {
  await (await transportTo(smtpUrl, resolver, offline)).verify();
}

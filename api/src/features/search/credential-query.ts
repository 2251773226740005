import type { Scope } from '#core/access/scope.ts';
import { loginHashOf, secretHashOf } from '#core/intel/credential.ts';
import { type HostFilter, hostIn, type IndexWalk, type StoredCredential } from '#core/intel/credential-reader.ts';
import { appRange, domainRange, exactRange, type HostRange, ipKey, webHostKey } from '#core/intel/host-keys.ts';
import type { Vault } from '#platform/crypto/vault.ts';
import { anyOf, containing, type Sql, sql } from '#platform/db/sql.ts';
import type { SearchType } from '#shared/catalog/modules.ts';
import { refang } from '#shared/indicators/defang.ts';
import { domainFromInput } from '#shared/indicators/domain.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';
import { expected } from './module-search.ts';

/** What a search asks for, before the organisation's scope is laid over it. */
export interface CredentialQuery {
  hosts?: HostFilter;
  condition?: Sql;
  /** A better index than that of the hosts. */
  walk?: IndexWalk;
  /** An index of hashes can collide, so what it finds is checked against the value. */
  confirm?(row: StoredCredential): boolean;
  /** Only a search by domain may tell how many credentials lie outside the scope. */
  countsOutside?: boolean;
}

/** A domain, or a suffix such as `go.id` or `id`. */
function rangeOfName(type: SearchType, text: string): HostRange {
  const topLevel = /^[.@]?([a-z]{2,24})$/i.exec(text)?.[1]?.toLowerCase();
  return domainRange(expected(type, topLevel ?? domainFromInput(text)));
}

function byEmail(text: string, vault: Vault): CredentialQuery {
  if (text.startsWith('@')) return { hosts: { emails: [rangeOfName('email', text)], sites: [] }, countsOutside: true };
  const email = expected('email', normaliseEmail(text));
  return {
    hosts: { emails: [domainRange(domainOfEmail(email))], sites: [] },
    walk: { index: 'credentials_by_login', condition: sql`login_hash = ${loginHashOf(vault, email)}` },
    confirm: (row) => row.login === email,
  };
}

function byUrl(text: string): CredentialQuery {
  const appPackage = /^android:\/\/(?:[^@]*@)?([\w.]+)/i.exec(text)?.[1];
  if (appPackage) return { hosts: { emails: [], sites: [appRange(appPackage)] } };
  const url = expected('url', URL.parse(text.includes('://') ? text : `https://${text}`) ?? undefined);
  const hosts = { emails: [], sites: [exactRange(expected('url', webHostKey(url.hostname)))] };
  const path = /^(?:[^/]*\/\/)?[^/]*([^;?#]*)/.exec(text)?.[1]?.replace(/\/$/, '') ?? '';
  const ending = (url.port && `:${url.port}`) + path;
  return ending ? { hosts, condition: sql`LOWER(url) LIKE ${containing(ending)} ESCAPE '!'` } : { hosts };
}

function byPassword(password: string, vault: Vault, scope: Scope): CredentialQuery {
  return {
    // A customer's password is never shown, so it must not be found by guessing either.
    condition: anyOf([sql`email_host_id = 0`, hostIn('email', scope.emails)]),
    walk: { index: 'credentials_by_secret', condition: sql`secret_hash = ${secretHashOf(vault, password)}` },
    confirm: (row) => vault.open(row.secret) === password,
  };
}

export function credentialQuery(type: SearchType, typed: string, vault: Vault, scope: Scope): CredentialQuery {
  const text = refang(typed);
  switch (type) {
    case 'domain': {
      const range = rangeOfName(type, text);
      return { hosts: { emails: [range], sites: [range] }, countsOutside: true };
    }
    case 'email':
      return byEmail(text, vault);
    case 'url':
      return byUrl(text);
    case 'ip':
      return { hosts: { emails: [], sites: [exactRange(expected(type, ipKey(text)))] } };
    case 'password':
      return byPassword(typed, vault, scope);
    default: {
      const pattern = containing(text);
      return { condition: sql`(LOWER(login) LIKE ${pattern} ESCAPE '!' OR LOWER(url) LIKE ${pattern} ESCAPE '!')` };
    }
  }
}

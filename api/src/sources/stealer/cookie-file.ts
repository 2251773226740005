import { ipKey } from '#core/intel/host-keys.ts';
import { splitLines } from '#platform/files/lines.ts';
import { normaliseDomain } from '#shared/indicators/domain.ts';

const MAX_HOSTS = 2000;
/** Room for the longest host. The cookie's own name and value come later in the line. */
const LINE_START = 300;
const NETSCAPE_LINE = /^(?:#HttpOnly_)?\.?([^\s#]+)\t(?:TRUE|FALSE)\t/i;

export async function addCookieHosts(text: AsyncIterable<string>, hosts: Set<string>): Promise<void> {
  for await (const lines of splitLines(text, LINE_START)) {
    for (const line of lines) {
      const name = NETSCAPE_LINE.exec(line)?.[1];
      if (!name || hosts.has(name) || hosts.size >= MAX_HOSTS) continue;
      const host = normaliseDomain(name) ?? (ipKey(name) && name);
      if (host) hosts.add(host);
    }
  }
}

// DNS, RDAP, crt.sh and InternetDB on loopback, with invented answers.
import { startDns, startHttp } from './servers.ts';

export const contact = (role, fields, entities = []) => ({
  roles: [role],
  vcardArray: ['vcard', Object.entries(fields).map(([name, value]) => [name, {}, 'text', value])],
  entities,
});

export const certificateRow = (id, name_value, more = {}) => ({
  id,
  name_value,
  issuer_name: 'C=ID, O="Penerbit, PT", CN=Uji R1',
  serial_number: `0${id}`,
  not_before: '2026-01-05T00:00:00',
  not_after: '2026-04-05T23:59:59',
  ...more,
});

const zoneOfExample = () => ({
  'example.com': {
    A: ['192.0.2.10'],
    AAAA: ['2001:db8::10'],
    MX: ['20 cadangan.example.com', '10 surat.example.com'],
    NS: ['ns1.example.net'],
    TXT: ['v=spf1 mx ~all'],
  },
  '_dmarc.example.com': ['v=DMARC1; p=none'],
  '10.2.0.192.in-addr.arpa': { PTR: ['web.example.com'] },
});

const answersAt = (url) => ({
  '/iana/dns.json': { services: [[['com', 'id', 'example'], [`${url}/registry/`]]] },
  '/iana/ipv4.json': {
    services: [
      [['192.0.0.0/8'], [`${url}/wide/`]],
      [['192.0.2.0/24'], [`${url}/registry`]],
    ],
  },
  '/iana/ipv6.json': { services: [[['2001:db8::/32'], [`${url}/registry/`]]] },
  '/registry/domain/example.com': {
    objectClassName: 'domain',
    status: ['client transfer prohibited'],
    events: [{ eventAction: 'registration', eventDate: '2001-02-03T11:05:06+07:00' }],
    nameservers: [{ ldhName: 'NS1.EXAMPLE.NET.' }],
    entities: [
      contact('registrar', { fn: 'Registrar Uji' }, [contact('abuse', { fn: '', email: 'abuse@example.net' })]),
    ],
  },
  '/registry/ip/192.0.2.10': {
    name: 'UJI-NET',
    startAddress: '192.0.2.0',
    endAddress: '192.0.2.255',
    country: 'ID',
    entities: [contact('registrant', { fn: 'PT Jaringan Uji' }), contact('abuse', { tel: 'tel:+62.215550100' })],
  },
  '/crtsh?q=example.com&output=json': [certificateRow(1, 'example.com\nvpn.example.com')],
  '/internetdb/192.0.2.10': { ports: [443, 22], cpes: ['cpe:/a:contoh:gateway:4.1'], vulns: ['CVE-2099-1001'] },
});

/** `answers` maps a path to its JSON, or to a function of the response. It and `zone` can be changed as a test goes. */
export async function startLookupServices() {
  const [zone, answers] = [zoneOfExample(), {}];
  const dns = await startDns(zone);
  const web = await startHttp(({ url }, response) => {
    const answer = answers[url];
    if (typeof answer === 'function') answer(response);
    else response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer ?? { detail: 'Tidak ada' }));
  });
  Object.assign(answers, answersAt(web.url));
  return {
    ...{ zone, answers, dns, web },
    settings: {
      DNS_SERVERS: dns.address,
      RONDA_ALLOW_NETWORKS: '127.0.0.1',
      RONDA_SOURCE_RDAP_URL: `${web.url}/iana`,
      RONDA_SOURCE_CRTSH_URL: `${web.url}/crtsh`,
      RONDA_SOURCE_INTERNETDB_URL: `${web.url}/internetdb`,
    },
    /** Every name and path that was asked for since the last call. */
    heard: () => [...dns.questions.splice(0), ...web.requests.splice(0).map(({ url }) => url)],
    [Symbol.dispose]() {
      dns[Symbol.dispose]();
      web[Symbol.dispose]();
    },
  };
}

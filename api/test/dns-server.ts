import dns2 from 'dns2';

const { Packet } = dns2;
const [SERVFAIL, NXDOMAIN] = [2, 3];

function fieldsOf(type, value) {
  if (type === 'MX') return { priority: Number.parseInt(value, 10), exchange: value.split(' ')[1] };
  return { [{ A: 'address', AAAA: 'address', NS: 'ns', TXT: 'data' }[type] ?? 'domain']: value };
}

function answer(zone, name, type, response) {
  const entry = zone[name] ?? zone[name.replace(/^[^.]+/, '*')];
  const records = Array.isArray(entry) ? { TXT: entry } : entry;
  if (!records || records === 'SERVFAIL' || records[type] === 'SERVFAIL') {
    response.header.rcode = records ? SERVFAIL : NXDOMAIN;
    return;
  }
  const given = records.CNAME ? 'CNAME' : type;
  for (const value of records[given] ?? [])
    response.answers.push({
      name,
      type: Packet.TYPE[given],
      class: Packet.CLASS.IN,
      ttl: 0,
      ...fieldsOf(given, value),
    });
  if (given !== type) answer(zone, records.CNAME[0], type, response);
}

/**
 * `zone` maps a name or `*.name` to its records by type, such as `{ MX: ['10 mx.example.com'] }`, or to a list of TXT
 * records. 'SERVFAIL' can stand for a name or for one type. Aliases are followed, and other names do not exist.
 */
export async function startDns(zone) {
  const questions = [];
  const server = dns2.createServer({
    udp: true,
    handle(request, send) {
      const response = Packet.createResponseFromRequest(request);
      const [{ name, type }] = request.questions;
      questions.push(name);
      answer(
        zone,
        name,
        Object.keys(Packet.TYPE).find((key) => Packet.TYPE[key] === type),
        response,
      );
      send(response);
    },
  });
  await server.listen({ udp: { port: 0, address: '127.0.0.1' } });
  return { questions, address: `127.0.0.1:${server.addresses().udp.port}`, [Symbol.dispose]: () => server.close() };
}

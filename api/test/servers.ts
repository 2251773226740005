// Real servers on loopback, for tests to point Ronda at.
import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer as createHttpServer, get } from 'node:http';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

export { startDns } from './dns-server.ts';

/** Below the ports that a system hands out by itself, to a server on port 0 or to an outgoing connection. */
const OWN_PORTS = [15_000, 32_000];

const isListening = (socket) =>
  once(socket, 'listening').then(
    () => true,
    () => false,
  );

/** A port that stays free. The same number in UDP is held until this process ends, which keeps other tests off it. */
export async function freePort() {
  for (;;) {
    const port = randomInt(...OWN_PORTS);
    const [claim, trial] = [createSocket('udp4').unref(), createServer()];
    if ((await isListening(claim.bind(port, '127.0.0.1'))) && (await isListening(trial.listen(port, '127.0.0.1')))) {
      await once(trial.close(), 'close');
      return port;
    }
    claim.close();
  }
}

export async function startHttp(handle) {
  const requests = [];
  const server = createHttpServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers });
    handle(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    requests,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

export async function startSmtp({ port = 0, ...options } = {}) {
  const mails = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onData: (stream, session, done) =>
      simpleParser(stream).then((mail) => {
        mails.push({ ...mail, recipients: session.envelope.rcptTo.map(({ address }) => address) });
        done();
      }),
    ...options,
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { mails, url: `smtp://127.0.0.1:${server.server.address().port}`, [Symbol.dispose]: () => server.close() };
}

function relay(socket, port) {
  const site = connect(port, '127.0.0.1');
  pipeline(socket, site, socket, () => {});
}

/** A SOCKS5 proxy that records the name asked for, and forwards to the loopback port that `ports` gives for it. */
export async function startSocks(ports) {
  const names = [];
  const server = createServer(async (socket) => {
    socket.on('error', () => {});
    await once(socket, 'data');
    socket.write(Buffer.of(5, 0));
    const [request] = await once(socket, 'data');
    const name = request[3] === 3 ? request.toString('ascii', 5, 5 + request[4]) : 'an address';
    names.push(name);
    const reply = Buffer.of(5, ports[name] ? 0 : 4, 0, 1, 0, 0, 0, 0, 0, 0);
    if (!ports[name]) return socket.end(reply);
    socket.write(reply);
    relay(socket, ports[name]);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { names, url: `socks5h://127.0.0.1:${server.address().port}`, [Symbol.dispose]: () => server.close() };
}

/** An HTTP proxy like I2P's, which takes whole addresses for plain HTTP. `ports` is as for `startSocks`. */
export async function startHttpProxy(ports) {
  const names = [];
  const server = await startHttp((request, response) => {
    const { hostname, pathname, search } = new URL(request.url);
    names.push(hostname);
    if (!ports[hostname]) return response.writeHead(504).end();
    get({ host: '127.0.0.1', port: ports[hostname], path: pathname + search, headers: request.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).on('error', () => response.destroy());
  });
  return { ...server, names };
}

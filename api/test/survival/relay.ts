import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Stands in front of a server on loopback. While it is cut, it drops every connection, old and new. */
export async function startRelay(serverUrl) {
  const sockets = new Set();
  let isCut = false;
  let trigger;

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }

  const relay = createServer({ noDelay: true }, (client) => {
    if (isCut) return client.destroy();
    const server = connect({ port: Number(new URL(serverUrl).port), host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      sockets.add(from);
      from.on('error', () => {}).on('close', () => sockets.delete(from) && to.end());
    }
    server.pipe(client);
    let sent = '';
    client.on('data', (bytes) => {
      // A long statement arrives in pieces, which may part in the midst of a match.
      sent = sent.slice(-100) + bytes.toString('latin1');
      if (!trigger?.pattern.test(sent)) return void server.write(bytes);
      cut();
      trigger.resolve();
      trigger = undefined;
    });
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');

  return {
    url: Object.assign(new URL(serverUrl), { port: relay.address().port }).href,
    /** Cuts as the next statement that matches is sent. */
    cutAt: (pattern) =>
      new Promise((resolve) => {
        trigger = { pattern, resolve };
      }),
    mend() {
      isCut = false;
    },
    [Symbol.dispose]() {
      cut();
      relay.close();
    },
  };
}

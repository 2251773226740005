import { expect, test } from 'vitest';
import { readSettings } from '#platform/config/settings.ts';
import { readCompose } from './compose.ts';

const SECRETS = { RONDA_SECRET_KEY: 'k'.repeat(64), MYSQL_PASSWORD: 'p'.repeat(64) };

test.each(Object.keys(SECRETS))('Compose refuses to start without %s', async (name) => {
  await expect(readCompose({ ...SECRETS, [name]: '' })).rejects.toThrow(new RegExp(`${name}.*openssl rand`));
});

test('only the profiles add OpenSearch, Tor and the mail catcher, and nothing is published beyond loopback', async () => {
  const basic = Object.keys((await readCompose(SECRETS)).services);
  expect(basic.sort()).toEqual(['api', 'mysql', 'proxy', 'site', 'worker']);
  const { services } = await readCompose({ ...SECRETS, COMPOSE_PROFILES: 'opensearch,tor,mail' });
  const all = Object.entries(services);
  expect(all.map(([name]) => name).filter((name) => !basic.includes(name))).toEqual(['mail', 'opensearch', 'tor']);
  expect(all.filter(([, { healthcheck }]) => !healthcheck?.test)).toEqual([]);
  expect(
    all.flatMap(([name, { ports = [] }]) => ports.map((port) => `${name} ${port.host_ip}:${port.published}`)),
  ).toEqual(['mail 127.0.0.1:8025', 'proxy 127.0.0.1:80', 'proxy 127.0.0.1:443']);
});

test('every part gets valid settings, with those that .env adds', async () => {
  const { services } = await readCompose({ ...SECRETS, OPENSEARCH_URL: 'http://opensearch:9200', PORT: '1' });
  for (const part of ['site', 'api', 'worker'])
    expect(readSettings(services[part].environment)).toMatchObject({
      secretKey: SECRETS.RONDA_SECRET_KEY,
      databaseUrl: `mysql://ronda:${services.mysql.environment.MYSQL_PASSWORD}@localhost/ronda?socket=/run/mysqld/mysqld.sock`,
      openSearchUrl: 'http://opensearch:9200',
      port: 4321,
      trustProxy: 1,
    });
});

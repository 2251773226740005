import { expect, test } from 'vitest';
import { readSettings } from './settings.ts';

test('with nothing set, Ronda listens on loopback with SQLite', () => {
  expect(readSettings({ SMTP_URL: '' })).toMatchObject({
    publicUrl: 'http://127.0.0.1:4321',
    databaseUrl: undefined,
    smtpUrl: undefined,
    offline: false,
    trustProxy: false,
  });
});

test('lists, flags and sources are read', () => {
  const settings = readSettings({
    PUBLIC_URL: 'https://ronda.example.com/',
    DNS_SERVERS: '127.0.0.1:5353, [::1]:53',
    RONDA_TRUST_PROXY: '1',
    RONDA_OFFLINE: '1',
    RONDA_SOURCE_HIBP_BREACHES_URL: 'https://mirror.example/b',
    RONDA_SOURCE_HIBP_BREACHES_KEY: 'kunci',
  });
  expect(settings).toMatchObject({
    publicUrl: 'https://ronda.example.com',
    mailFrom: 'Ronda <ronda@ronda.example.com>',
    dnsServers: ['127.0.0.1:5353', '[::1]:53'],
    trustProxy: 1,
    offline: true,
    sources: { 'hibp-breaches': { url: 'https://mirror.example/b', key: 'kunci' } },
  });
});

test('every bad setting is named at once, and no value is repeated', () => {
  const bad = {
    PORT: 'rahasia',
    PUBLIC_URL: 'https://example.com/rahasia',
    DATABASE_URL: 'postgres://u:rahasia@db/x',
    RONDA_SECRET_KEY: 'rahasia',
    SMTP_URL: 'rahasia',
    DNS_SERVERS: 'rahasia',
    RONDA_ALLOW_NETWORKS: 'rahasia/8',
    RONDA_TRUST_PROXY: 'rahasia',
    RONDA_OFFLINE: 'rahasia',
    RONDA_SOURCE_KEV_URL: 'ftp://rahasia',
  };
  for (const name of Object.keys(bad)) expect(() => readSettings(bad)).toThrow(name);
  expect(() => readSettings(bad)).not.toThrow('rahasia');
});

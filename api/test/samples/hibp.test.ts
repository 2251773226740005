// Have I Been Pwned's whole catalogue, served again. RONDA_SAMPLES_DIR names its folder.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as hibp from 'hibp';
import { expect, test } from 'vitest';
import { startInstallation } from '../installation.ts';

test("every breach comes back through HIBP's client with the fields that it came with", async () => {
  const text = readFileSync(path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', 'hibp/breaches.json'), 'utf8');
  await using ronda = await startInstallation();
  await ronda.import('hibp-breaches', text);
  const options = { baseUrl: `${ronda.origin}/api/v3` };
  const served = new Map((await hibp.breaches(options)).map((breach) => [breach.Name, breach]));
  const published = JSON.parse(text);
  expect(served.size).toBe(published.length);
  for (const { Description, Domain, Title, IsVerified, ...same } of published) {
    expect.soft(served.get(same.Name)).toMatchObject({
      ...same,
      Title: Title.trim(),
      Domain: Domain.trim().toLowerCase(),
      IsVerified: IsVerified && !same.IsFabricated,
    });
  }
  const newest = published.map(({ AddedDate }) => AddedDate).sort();
  expect((await hibp.latestBreach(options)).AddedDate).toBe(newest.at(-1));
  expect(new Set(await hibp.dataClasses(options))).toEqual(new Set(published.flatMap((each) => each.DataClasses)));
});

import { readFileSync } from 'node:fs';
import { sampleThreats } from '../../api/src/features/setup/sample-threats.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

test('an analyst follows a malware indicator, reads the news, and checks a phishing link', async ({
  page,
  sandbox,
}) => {
  await sandbox.createOrganisation('PT Uji', 'analis@uji.test');
  await Promise.all([
    ...sampleThreats().map(({ format, text }) => sandbox.run(['import', format, sandbox.write(format, text)])),
    sandbox.serve(),
  ]);
  await page.goto(`${sandbox.origin}/en/login`);
  await signIn(page, 'analis@uji.test');
  const { button, field } = toolsFor(page);
  async function lookUp(label, query) {
    await field(label).fill(query);
    await button('Search').click();
  }

  await page.goto(`${sandbox.origin}/en/dashboard/threat-feeds`);
  await expect(page.getByText('67 results')).toBeVisible();
  await field('Family').selectOption('Latihan RAT');
  await expect(page.getByText('27 results')).toBeVisible();
  await inspect(page, 'threats');
  await button('Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('hxxp://unduh1[.]example/berkas/undangan-1[.]apk');

  await page.getByRole('tab', { name: 'Trends' }).click();
  await expect(page.getByRole('row', { name: 'Latihan RAT' })).toContainText('27');
  await inspect(page, 'threat-trends');
  await page.getByRole('tab', { name: 'News' }).click();
  await lookUp('Words or indicator', '192.0.2[.]2');
  await expect(page.getByRole('article')).toHaveText([/Undangan palsu/]);
  await page.getByText(/^Mentions \d/).click();
  await inspect(page, 'threat-news');

  await page.getByRole('tab', { name: 'Indicators' }).click();
  await lookUp('Indicator or name', 'hxxp://unduh1[.]example/berkas/undangan-1.apk');
  await expect(page.getByText('This link is listed.')).toBeVisible();
  await page.getByRole('link', { name: 'Details' }).click();
  await expect(page.getByRole('region', { name: 'Reports' }).getByRole('heading', { level: 3 })).toHaveCount(2);
  await expect(page.locator('a[href*=".example"]')).toHaveCount(0);
  await inspect(page, 'threat-detail');
  await page.goto(`${sandbox.origin}/en/dashboard/threat-feeds/999999`);
  await expect(page.getByText('The data you are looking for does not exist.')).toBeVisible();

  await page.goto(`${sandbox.origin}/en/dashboard/phishing-feed`);
  await lookUp('Domain or link', 'https://formulir.example/f/lain?email=budi@example.com&password=Rahasia-77');
  await expect(page.getByText('Only 8 other pages or names on it are.')).toBeVisible();
  await expect(page.getByText('Phishing domain or link not found.')).toBeVisible();
  expect(page.url()).not.toMatch(/budi|Rahasia/);
  await button('Show all on this host').click();
  await expect(page.getByRole('row', { name: 'Toko Contoh' })).toHaveCount(4);
  await inspect(page, 'phishing');
});

import { readFileSync } from 'node:fs';
import { nvdCve, nvdPage, scored } from '#test/cve-fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startLookupServices } from '#test/lookup-services.ts';
import { freePort } from '#test/servers.ts';
import { abuseTable, ioc } from '#test/threat-fixtures.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

test('the operator switches look-ups on, follows a domain to its address, and checks a report', async ({ page }) => {
  using services = await startLookupServices();
  await using ronda = await startInstallation(services.settings);
  const { user } = await ronda.addOrganisation('Pusat', { domains: ['example.com'], isOperator: true });
  const PORT = String(await freePort());
  await Promise.all([
    ronda.import('threatfox', abuseTable([ioc(1, '192.0.2.10:443', 'ip:port')])),
    ronda.import('nvd', nvdPage([nvdCve('CVE-2099-1001', scored(9.8))])),
    ronda.import('combo', 'budi@example.com:Rahasia-77'),
    ronda.serve([], { PORT }),
  ]);
  const { button, field } = toolsFor(page);
  const part = (name) => page.getByRole('region', { name, exact: true });
  const openTab = (name) => page.getByRole('tab', { name }).click();
  async function lookUp(query) {
    await field('Indicator').fill(query);
    await button('Look up').click();
  }
  await page.goto(`http://127.0.0.1:${PORT}/en/login`);
  await signIn(page, user.email);
  await page.goto(`http://127.0.0.1:${PORT}/en/dashboard/osint`);

  await lookUp('bank contoh');
  await expect(page.locator('.field-error')).toContainText('Enter one domain');
  await lookUp('hxxps://example[.]com/masuk?password=Rahasia-77');
  await expect(page.getByText('has not switched this look-up on')).toHaveCount(4);
  expect([page.url().includes('Rahasia'), services.heard()]).toEqual([false, []]);

  await openTab('Look-up services');
  for (const name of ['DNS', 'RDAP', 'crt.sh', 'Shodan InternetDB'])
    await part(name).getByText('Switch on, and').click();
  await button('Accept and switch on').click();
  await expect(page.getByRole('switch', { checked: true })).toHaveCount(4);
  await inspect(page, 'osint-services');

  const crtsh = '/crtsh?q=example.com&output=json';
  const certificates = services.answers[crtsh];
  services.answers[crtsh] = (response) => response.writeHead(502).end('<html>');
  await openTab('Profile');
  await button('Look up example[.]com').click();
  await expect(part('Certificates and subdomains')).toContainText('HTTP 502');
  await expect(part('Registration')).toContainText('Registrar Uji');
  await expect(part('Email protection')).toContainText('The policy only monitors');
  await expect(page.locator('.skeleton')).toHaveCount(0);
  services.answers[crtsh] = certificates;
  await button('Try again').click();
  await expect(part('Certificates and subdomains')).toContainText('vpn[.]example[.]com');
  await button('Search all modules').click();
  await page.getByText('I am authorised').click();
  await page.getByRole('dialog').locator('[type=submit]').click();
  await expect(page.getByRole('link', { name: '1 result' })).toHaveAttribute(
    'href',
    /dark-web\?module=.+&query=example.com/,
  );
  await inspect(page, 'osint-domain');

  await button('Look up 192[.]0[.]2.10').click();
  await expect(field('Indicator')).toHaveValue('192.0.2.10');
  await expect(part('Threat feeds')).toContainText('Cobalt Strike');
  await expect(part('Open ports')).toContainText('22, 443');
  await expect(page.locator('a[href*="//192."], a[href*="//example"]')).toHaveCount(0);
  await inspect(page, 'osint-address');

  await openTab('Bulk check');
  await field('Text').fill('Server 192.0.2[.]10 dan bersih.example memakai CVE-2099-1001.');
  await button('Check').click();
  await expect(page.getByText('Ronda knows 2 of 3 indicators')).toBeVisible();
  await inspect(page, 'osint-bulk');
  await button('Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('"bersih[.]example","Domain","Not listed"');
  await button('Look up CVE-2099-1001').click();
  await expect(part('Vulnerability')).toContainText('9.8');
  await openTab('Bulk check');
  await expect(page.getByRole('row')).toHaveCount(4);
});

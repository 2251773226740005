import { expect, inspect, signInToDemo, test, toolsFor } from './support.ts';

test('an analyst reads why a lookalike ranks first, reports it, and allows another', async ({ page, sandbox }) => {
  await signInToDemo(page, sandbox, '/en');
  const { button, field } = toolsFor(page);
  const openTab = (name) => page.getByRole('tab', { name }).click();
  const drawer = page.locator('.drawer');
  await page.getByRole('link', { name: 'Brand protection' }).click();
  await expect(page.getByRole('row').nth(1)).toContainText('undian-bankcontoh[.]example');
  await inspect(page, 'brand');

  await button('undian-bankcontoh[.]example').click();
  await drawer.getByRole('link', { name: 'Open finding' }).click();
  await drawer.getByRole('link', { name: 'See what raised this' }).click();
  await expect(drawer).toContainText('Its home page asks for a password.');
  await button('Draft request').click();
  await field('Language').selectOption('id');
  await button('Write draft').click();
  await expect(drawer).toContainText('Yth. Tim Penanganan Abuse');
  await expect(page.getByRole('link', { name: 'Open in email' })).toHaveAttribute('href', /^mailto:abuse@registrar/);
  await field('Status of the request').selectOption('sent');
  await expect(drawer).toContainText('Takedown request sent');
  await inspect(page, 'brand-lookalike');
  await button('Close').click();
  await field('Name or brand').fill('');
  await button('Search').click();

  await openTab('Allowlist');
  await field('Domain or word').fill('bankcontoh-id.example');
  await button('Add').click();
  await expect(page.getByRole('row', { name: 'bankcontoh-id.example' })).toBeVisible();
  await openTab('Generator');
  await button('Generate').click();
  await page.getByText('Omitted letter').click();
  await expect(page.getByText('bnkcontoh[.]example', { exact: true })).toBeVisible();
  await openTab('What is protected');
  await inspect(page, 'brand-protected');
  await openTab('Lookalikes');
  await field('Show').selectOption('ignored');
  await expect(page.getByRole('row')).toHaveText([/Risk/, /bankcontoh-id/]);
});

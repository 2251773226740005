/** Follows a link of the sidebar, unfolding its group if need be. */
export async function openFromMenu(page, name) {
  const named = { name, exact: true, includeHidden: true };
  const menu = page.locator('#sidebar');
  const folded = menu.locator('details:not([open])', { has: page.getByRole('link', named) });
  await menu.getByRole('link', named).waitFor({ state: 'attached' });
  if (await folded.count()) await folded.locator('summary').click();
  await menu.getByRole('link', named).click();
}

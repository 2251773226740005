// Blocks rendering on purpose, so that a page never flashes in the other theme.
const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem('ronda.theme') ?? 'dark';

document.addEventListener('click', (event) => {
  if (!event.target.closest?.('[data-theme-switch]')) return;
  dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark';
  localStorage.setItem('ronda.theme', dataset.theme);
});

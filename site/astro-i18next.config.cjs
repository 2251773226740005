// CommonJS, because astro-i18next silently ignores an ES module here.
module.exports = {
  defaultLocale: 'id',
  locales: ['id', 'en'],
  i18nextServer: { preload: ['id', 'en'], nsSeparator: false, interpolation: { escapeValue: false } },
  // Messages are bundled, so that the built site works from any working directory.
  i18nextServerPlugins: { fsBackend: null, '{bundledMessages}': '#site/lib/messages.ts' },
};

type PageContext = import('#shared/contract/page-context.ts').PageContext;

declare namespace App {
  /** A prerendered page has the locale and the path, and nothing of a request. */
  interface Locals extends Partial<PageContext> {
    locale: import('#shared/catalog/locales.ts').Locale;
    /** Without the language prefix. */
    path: string;
    csrf?: string;
  }
}

interface Window {
  rondaMessages: Record<string, string>;
}

interface ImportMetaEnv {
  readonly BUILD_ID: string;
}

// The package does not export its own types.
declare module 'astro-i18next' {
  export function localizePath(path: string, locale: string, base: string): string;
}

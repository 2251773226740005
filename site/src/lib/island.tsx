import { type ComponentType, createContext, type ReactNode, useContext, useMemo } from 'react';
import { DEFAULT_TIME_ZONE, formatDate, type Locale, localePath, type Translate } from '#shared/catalog/locales.ts';
import { type Access, isAllowed } from '#shared/catalog/permissions.ts';
import type { Session } from '#shared/contract/auth.ts';
import { smallTranslator } from './small-translator.ts';

// A browser has only its page's language, from the script that Document.astro names.
const translator = import.meta.env.SSR
  ? (await import('./i18n.ts')).translator
  : (locale: Locale): Translate => smallTranslator(locale, window.rondaMessages);

/** A request's state reaches an island as a prop. A store would be shared between requests on the server. */
export interface PageProps {
  locale: Locale;
  session: Session | null;
  allowsSignUp: boolean;
  /** Without the language prefix. */
  path: string;
  /** The address's query, as the page was loaded. */
  search: string;
}

interface Page extends PageProps {
  t: Translate;
  href(path: string): string;
  can(access: Access): boolean;
  date(value: string): string;
  time(value: string): string;
  number(value: number): string;
  /** The name for a two-letter code. */
  country(code: string): string;
}

const PageContext = createContext<Page | undefined>(undefined);

function describePage(props: PageProps): Page {
  const { locale, session } = props;
  const timeZone = session?.organisation.timeZone ?? DEFAULT_TIME_ZONE;
  return {
    ...props,
    t: translator(locale),
    href: (path) => localePath(locale, path),
    can: (access) => session !== null && isAllowed(session.user, access),
    // A date with no time of day is stored as midnight UTC, and is that day in every zone.
    date: (value) => formatDate(value, locale, /^[\d-]+(T00:00:00.000Z)?$/.test(value) ? 'UTC' : timeZone),
    time: (value) => formatDate(value, locale, timeZone, true),
    number: (value) => value.toLocaleString(locale),
    country: (code) => (/^[A-Z]{2}$/.test(code) && new Intl.DisplayNames(locale, { type: 'region' }).of(code)) || code,
  };
}

/** Makes a component the root of an island, under which `usePage` works. */
export function island(Root: ComponentType): (props: { page: PageProps }) => ReactNode {
  return function Island({ page }) {
    const value = useMemo(() => describePage(page), [page]);
    return (
      <PageContext value={value}>
        <Root />
      </PageContext>
    );
  };
}

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error('usePage needs an island around it');
  return page;
}

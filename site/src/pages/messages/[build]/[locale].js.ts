// One language's messages for the islands. The build's id is in the address, so that a browser can keep them.
import type { APIRoute, GetStaticPaths } from 'astro';
import { type Locale, locales } from '#shared/catalog/locales.ts';
import { islandMessages } from '#site/lib/island-messages.ts';

export const prerender = true;
export const getStaticPaths: GetStaticPaths = () =>
  locales.map((locale) => ({ params: { build: import.meta.env.BUILD_ID, locale } }));

export const GET: APIRoute = ({ params }) =>
  new Response(`window.rondaMessages=${JSON.stringify(islandMessages(params.locale as Locale))}`);

import { isPublicSuffix, normaliseDomain, splitDomain } from '#shared/indicators/domain.ts';

const setOf = (names: string): Set<string> => new Set(names.trim().split(/\s+/));

/** Every host under these is the service's own, and its users have paths. */
const SERVICES = setOf(`
  adobe.com archive.org baidu.com bing.com bitbucket.org box.com canva.com catbox.moe discord.com discordapp.com
  discordapp.net docusign.net dropbox.com dropboxusercontent.com facebook.com github.com githubusercontent.com
  gitlab.com gofile.io google.co.id google.com ibb.co imgur.com instagram.com jotform.com linkedin.com live.com
  mediafire.com mega.nz microsoft.com office.com pastebin.com steamcommunity.com telegram.org tiktok.com twitter.com
  wetransfer.com whatsapp.com x.com youtube.com`);

/** Shorteners, storage and site builders. A name under one of these belongs to one user. */
const HOSTS = setOf(`
  1drv.ms bit.do bit.ly cutt.ly dlvr.it forms.gle goo.gl is.gd linktr.ee lnkd.in lynk.id ow.ly qrco.de rb.gy
  rebrand.ly s.id shorturl.at t.co t.ly t.me telegra.ph tiny.cc tinyurl.com v.ht wa.me
  bitly.com buff.ly clck.ru han.gl j.mp reurl.cc s.yam.com shorturl.asia surl.li t2m.io u.to urly.it v.gd x.co
  cloudflare-ipfs.com dweb.link firebasestorage.googleapis.com ipfs.io paste.ee storage.googleapis.com
  storage.yandexcloud.net storageapi.fleek.co w3s.link
  000webhostapp.com amazonaws.com blogspot.com glitch.me godaddysites.com my.forms.app myportfolio.com sharepoint.com
  square.site tumblr.com typeform.com weebly.com weeblysite.com webwave.dev windows.net wix.com wordpress.com
  yolasite.com`);

/** Whether strangers publish on this host or hold names under it, as on `docs.google.com` and `duckdns.org`. */
export function isSharedHost(host: string): boolean {
  const name = normaliseDomain(host.replace(/^www\.(?=.+\.)/, ''));
  return name !== undefined && (HOSTS.has(name) || SERVICES.has(splitDomain(name).registrable) || isPublicSuffix(name));
}

const ABOVE_HOSTS = new Set(
  [...HOSTS].flatMap((host) => host.split('.').map((_, at, labels) => labels.slice(at).join('.'))),
);

/** Whether blocking this name, with all under it, would take in a shared host. */
export const coversSharedHost = (domain: string): boolean =>
  isSharedHost(domain) || ABOVE_HOSTS.has(domain) || isPublicSuffix(`any.${domain}`);

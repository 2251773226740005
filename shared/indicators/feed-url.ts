import { PASSWORD_MASK } from '../catalog/credentials.ts';
import { hasKnownSuffix } from './domain.ts';
import { maskSensitiveText } from './mask.ts';

const MAX_LENGTH = 4096;
const MAX_NESTING = 3;
const PARAMETER = /([?&;#][^?&;#=]{1,60}=)([^&#]+)/g;
const SECRET_NAME =
  /pass(w|code|=)|pwd|sandi|token|secret|session|sessid|signature|credential|(api|auth|access)[-_]?key|[\W_](pw|pin|otp|cvv|sid|jwt|auth)=/i;
const TOKEN_IN_PATH = /(\/bot\d{5,16}(?::|%3A)|\/webhooks\/\d{5,25}\/)[\w-]+/gi;
const PIECE = /[^/?&#=;,]+/g;

function hasEmail(text: string): boolean {
  const domain = /[\w.+-]@([a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8})/i.exec(text)?.[1];
  return domain !== undefined && hasKnownSuffix(domain.toLowerCase());
}

/** Phishing kits pass the victim's address in Base64. */
function fromBase64(piece: string): string {
  const isBase64 = /^[\w+-]{12,}$/.test(piece) && piece.length % 4 !== 1;
  const text = isBase64 ? atob(piece.replaceAll('-', '+').replaceAll('_', '/')) : '';
  return /^[ -~]+$/.test(text) ? text : '';
}

const isSensitive = (piece: string): boolean =>
  hasEmail(piece) ||
  hasEmail(fromBase64(piece)) ||
  /^eyJ[\w-]+\.eyJ/.test(piece) ||
  (/^[\d.+ -]{15,25}$/.test(piece) && maskSensitiveText(piece) !== piece);

const unescaped = (piece: string): string =>
  piece.replace(/%([2-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

function maskPieces(text: string, depth = 0): string {
  return text
    .replace(PARAMETER, (whole, name: string) => (SECRET_NAME.test(name) ? name + PASSWORD_MASK : whole))
    .replace(TOKEN_IN_PATH, `$1${PASSWORD_MASK}`)
    .replace(PIECE, (piece, at: number, whole: string) => {
      // Form builders number their pages so, and masking would make all of those one link.
      if (whole[at - 1] === '/' && /^\d{15}$/.test(piece)) return piece;
      if (isSensitive(piece)) return PASSWORD_MASK;
      // A redirector carries a whole address, escaped.
      const inner = unescaped(piece);
      const masked = inner === piece || depth === MAX_NESTING ? inner : maskPieces(inner, depth + 1);
      return masked === inner ? piece : masked.split(PASSWORD_MASK).map(encodeURIComponent).join(PASSWORD_MASK);
    });
}

/** A URL in its one spelling, without the passwords, tokens and victims' addresses that were in it. */
export function safeFeedUrl(text: string): string | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  // Reporters leave HTML's escapes in, and put `www.` before an address.
  const url = URL.parse(text.replace(/&(amp;)+/g, '&').replace(/^(\w+:\/\/)www\.(?=[\d.]+([:/]|$))/, '$1'));
  if (!url || !/^(https?|t?ftps?|wss?|tcp):$/.test(url.protocol) || !/[.:]/.test(url.hostname)) return undefined;
  const rest = (url.pathname + url.search + url.hash).replaceAll(encodeURIComponent(PASSWORD_MASK), PASSWORD_MASK);
  const login = url.username || url.password ? `${PASSWORD_MASK}@` : '';
  return `${url.protocol}//${login}${url.host.toLowerCase()}${maskPieces(rest)}`;
}

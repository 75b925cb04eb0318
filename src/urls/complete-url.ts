const SLASH = 0x2f;

const DOMAIN = /^(?:[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*\.)+(\p{L}[\p{L}\p{M}]+|xn--[a-z\d-]+)\.?$/iu;
const LOCAL_OR_NUMERIC_HOST = /^(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f.]*:[\da-f:.]+\])$/i;
const SINGLE_LABEL_WITH_PORT = /^[a-z][a-z\d-]*:\d{2,5}\//i;
/** Hosts that seldom have a certificate. */
const DEVELOPMENT_HOST =
  /^(?:(?:[\w.-]+\.)?localhost|(?:127|10|0|192\.168)\.[\d.]+|\[::1\])(?!:443\b)(?:[:/?#]|$)/i;
const LONGEST_HOST_AND_PORT = 260;

/** Endings that make `name.ending` a file. None of them is a top-level domain. */
const FILE_EXTENSION =
  /^(?:[sxp]?html?|php|as[phm]x?|jspx?|cfm|cgi|action|txt|xml|rss|atom|json|ya?ml|[ct]sv|pdf|rtf|docx?|xlsx?|pptx?|m?js|[jt]sx|ts|css|jpe?g|png|gif|svg|webp|avif|ico|bmp|tiff?|webm|wav|avi|woff|ttf|gz|tar|rar|exe|dmg|sql|log|bak|ini)$/i;

/**
 * Adds the scheme that people leave off: `www.example.com/a` becomes `https://www.example.com/a`,
 * and `localhost:3000` becomes `http://localhost:3000`.
 * Absolute URLs and paths come back untouched. So does text that does not start with a plausible
 * host (`page.html`, `admin/login`), for the caller to report.
 */
export function completeUrl(text: string, scheme?: string): string {
  if (text.charCodeAt(0) === SLASH || startsWithHttpScheme(text)) return text;
  if (!startsWithHost(text)) return text;
  return `${scheme ?? (DEVELOPMENT_HOST.test(text) ? 'http' : 'https')}://${text}`;
}

/** A fast path for `http:/` and `https:/`. Any scheme of that length matches, which does no harm. */
function startsWithHttpScheme(text: string): boolean {
  const colon = text.charCodeAt(5) === 0x3a ? 5 : 4;
  return text.charCodeAt(colon) === 0x3a && text.charCodeAt(colon + 1) === SLASH;
}

function startsWithHost(text: string): boolean {
  const end = text.search(/[/?#]|$/);
  if (end > LONGEST_HOST_AND_PORT) return false;
  const host = text.slice(0, end).replace(/:\d{1,5}$/, '');
  const ending = DOMAIN.exec(host)?.[1];
  if (ending !== undefined) return !FILE_EXTENSION.test(ending);
  return LOCAL_OR_NUMERIC_HOST.test(host) || SINGLE_LABEL_WITH_PORT.test(text);
}

// A shop of about 2,500 pages, in which a test can plant faults. As it stands, it is healthy.

const range = (length) => Array.from({ length }, (_, i) => i + 1);
const CATEGORIES = range(12).map((n) => `/category/c${n}/`);
const PRODUCTS = range(1200).map((n) => `/products/p${n}`);
const GERMAN = PRODUCTS.slice(0, 300).map((path) => `/de${path}`);
const POSTS = range(900).map((n) => `/blog/post-${n}`);
/** Every page links to them, and no sitemap lists them. */
const GUIDES = range(20).map((n) => `/guides/guide-${n}`);

export const SHOP = { CATEGORIES, PRODUCTS, GERMAN, POSTS, GUIDES };
export const SHOP_PAGES = ['/', '/blog/', ...Object.values(SHOP).flat()];

export const HEALTHY_RULES = `User-agent: *
Disallow: /cart
Disallow: /account/
Disallow: /search
`;

/** A page's clicks in `shopExport`. */
export const clicksOf = (path) =>
  path === '/' ? 25_000 : path.startsWith('/blog/') ? 40 : path.startsWith('/de/') ? 3 : 10;

/** Search Console's Pages.csv. */
export const shopExport = (origin) =>
  [
    'Top pages,Clicks,Impressions,CTR,Position',
    ...SHOP_PAGES.map((path) => `${origin}${path},${clicksOf(path)},${clicksOf(path) * 20},5%,7.5`),
  ].join('\n');

const linksTo = (paths) => paths.map((path) => `<a href="${path}">${path}</a>`).join('\n');
const MENU = linksTo([
  '/',
  '/blog/',
  '/cart',
  '/account/',
  '/events/2027-01',
  ...CATEGORIES,
  ...GUIDES,
]);

/** Both languages of a page that has two. */
function alternatesOf(path) {
  const english = path.replace(/^\/de\//, '/');
  return GERMAN.includes(`/de${english}`) ? { en: english, de: `/de${english}` } : {};
}

/** Each choice of filters leads to more, and so does each month. Neither ever ends. */
function endlessLinks({ pathname, search }) {
  if (CATEGORIES.includes(pathname)) {
    const start = search ? `${pathname}${search}&amp;` : `${pathname}?`;
    return ['color=red', 'color=blue', 'size=s', 'size=m', 'sort=price'].map(
      (pair) => start + pair,
    );
  }
  const [, year, month] = /^\/events\/(\d+)-(\d+)$/.exec(pathname) ?? [];
  if (!year) return [];
  const monthAt = (step) => new Date(Date.UTC(year, month - 1 + step)).toISOString().slice(0, 7);
  return [`/events/${monthAt(-1)}`, `/events/${monthAt(1)}`];
}

function ownLinks(path) {
  if (path === '/blog/') return POSTS;
  const category = CATEGORIES.indexOf(path);
  if (category >= 0) return PRODUCTS.slice(category * 100, category * 100 + 100);
  return Object.values(alternatesOf(path));
}

function pageAt(url, hasNoindex) {
  const { origin, pathname } = url;
  const alternates = Object.entries(alternatesOf(pathname)).map(
    ([language, path]) => `<link rel="alternate" hreflang="${language}" href="${origin}${path}">`,
  );
  const product = /\/products\/(.*)/.exec(pathname)?.[1];
  return `<!doctype html><html><head><title>${pathname}</title>
${hasNoindex ? '<meta name="robots" content="noindex">' : ''}
<link rel="canonical" href="${origin}${pathname}">${alternates.join('')}
<link rel="stylesheet" href="/styles/site.css"><link rel="modulepreload" href="/modules/app.js">
<link rel="icon" href="/icons/icon.png"></head>
<body><nav>${MENU}</nav>${product ? `<img src="/images/${product}.jpg">` : ''}
${linksTo([...ownLinks(pathname), ...endlessLinks(url)])}</body></html>`;
}

const SITEMAPS = {
  '/pages.xml': ['/', '/blog/', ...CATEGORIES],
  '/products.xml': PRODUCTS,
  '/posts.xml': POSTS,
};
/** The German pages are there only as alternates. */
export const SITEMAP_PAGES = Object.values(SITEMAPS).flat();

function sitemapAt({ origin, pathname }) {
  const namespace = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"';
  if (pathname === '/sitemap.xml') {
    const parts = Object.keys(SITEMAPS).map(
      (path) => `<sitemap><loc>${origin}${path}</loc></sitemap>`,
    );
    return `<sitemapindex ${namespace}>${parts.join('')}</sitemapindex>`;
  }
  const entries = SITEMAPS[pathname].map((path) => {
    const alternates = Object.entries(alternatesOf(path)).map(
      ([language, to]) =>
        `<xhtml:link rel="alternate" hreflang="${language}" href="${origin}${to}"/>`,
    );
    return `<url><loc>${origin}${path}</loc>${alternates.join('')}</url>`;
  });
  return `<urlset ${namespace} xmlns:xhtml="http://www.w3.org/1999/xhtml">${entries.join('\n')}</urlset>`;
}

export const withSitemap = (rules, origin, path = '/sitemap.xml') =>
  `${rules}\nSitemap: ${origin}${path}\n`;

/**
 * A request handler. `noindex` and `status` take a path, and `redirects` maps paths to paths.
 * `namedOrigin` is what its files and pages call the site, if that is not where it is served.
 */
export function shop({
  rules = HEALTHY_RULES,
  noindex = () => false,
  status = () => 200,
  redirects = {},
  namedOrigin,
} = {}) {
  const pages = new Set([...SHOP_PAGES, '/cart', '/account/', ...Object.values(redirects)]);
  return (request, response) => {
    const url = new URL(request.url, namedOrigin ?? `http://${request.headers.host}`);
    const path = url.pathname;
    const send = (code, type, body) => response.writeHead(code, { 'content-type': type }).end(body);
    if (path === '/robots.txt') return send(200, 'text/plain', withSitemap(rules, url.origin));
    if (path === '/sitemap.xml' || path in SITEMAPS) return send(200, 'text/xml', sitemapAt(url));
    if (path in redirects) return response.writeHead(301, { location: redirects[path] }).end();
    if (!pages.has(path) && !path.startsWith('/events/'))
      return send(404, 'text/plain', 'Not found');
    send(status(path), 'text/html; charset=utf-8', pageAt(url, noindex(path)));
  };
}

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty, PROPERTY_TIMEOUT } from '../../../test/property.js';
import { Frontier } from './frontier.ts';

const ORIGIN = 'https://example.com';
const range = (length, item) => Array.from({ length }, (_, i) => item(i + 1));
const numberIn = (path) => Number(/(\d+)\D*$/.exec(path)?.[1]);

/** Crawls a site that is a function from a path to the links on its page. */
function crawl(linksAt, limit = 5000) {
  const frontier = new Frontier(() => true);
  frontier.start(`${ORIGIN}/`);
  const paths = [];
  for (let before = -1; before < paths.length && paths.length < limit; ) {
    before = paths.length;
    for (const url of frontier.round()) {
      const path = url.slice(ORIGIN.length);
      const links = linksAt(path).map((link) => new URL(link, url).href);
      frontier.addLinks(url, url, [...new Set(links)]);
      if (paths.push(path) === limit) break;
    }
  }
  return { paths, traps: frontier.cutShort };
}

const FILTERS = ['color=red', 'color=blue', 'color=tan', 'size=s', 'size=m', 'size=l', 'sort=new'];
const NAMES = ['red', 'blue', 'tan', 'small', 'large', 'new'];
const dayAt = (ms) => new Date(ms).toISOString().slice(0, 10);
let visits = 0;
const token = () => (++visits * 2654435761).toString(16).padStart(20, 'a');
const inSession = (suffix) => () => {
  const id = suffix();
  return ['/', '/about', '/help'].map((path) => path + id);
};

test.each([
  ['facets', '/s?', (path) => FILTERS.map((pair) => `${path}&${pair}`)],
  ['facets', '/s?f=red', (path) => NAMES.map((name) => `${path},${name}`)],
  ['facets', '/s?a=1', (path) => range(3, (n) => `${path}&f${path.split('&').length}=${n}`)],
  ['facets', '/s/', (path) => NAMES.filter((it) => !path.includes(it)).map((it) => `${it}/`)],
  [
    'calendar',
    '/on/2027-01-01',
    (path) => [-1, 1].map((n) => dayAt(Date.parse(path.slice(4)) + n * 864e5)),
  ],
  [
    'calendar',
    '/e?year=2027&month=1',
    (path) => {
      const [year, month] = path.match(/\d+/g).map(Number);
      return [`?year=${year + Math.floor(month / 12)}&month=${(month % 12) + 1}`];
    },
  ],
  [
    'calendar',
    '/on/20270101',
    (path) => [
      dayAt(Date.parse(path.replace(/.*(\d{4})(..)(..)/, '$1-$2-$3')) + 864e5).replaceAll('-', ''),
    ],
  ],
  ['calendar', '/calendar/1', (path) => [`${numberIn(path) + 1}`]],
  [
    'calendar',
    '/cal?t=1700000000',
    (path) => [1, -1, 7, -7, 30, -30].map((days) => `?t=${numberIn(path) + days * 86400}`),
  ],
  ['facets', '/s?id=1', (path) => ['de', 'fr'].map((language) => `${path}&lang=${language}`)],
  ['return-address', '/a', (path) => [`/login?next=${encodeURIComponent(path)}`]],
  ['return-address', '/a', (path) => [`/login?u=${encodeURIComponent(path)}`]],
  ['session', '/a', inSession(() => `?PHPSESSID=${token()}`)],
  ['session', '/a', inSession(() => `;jsessionid=${token()}`)],
  ['session', '/a', inSession(() => `?visit=${++visits}`)],
  ['repeating-path', '/docs/', () => ['more/', 'docs/']],
  ['repeating-path', '/1/', () => ['1/']],
  [
    'empty-pages',
    '/l?page=1',
    (path) => {
      const page = numberIn(path);
      return [`?page=${page + 1}`, ...(page <= 10 ? [`/p/${page}`] : [])];
    },
  ],
])('%s from %s are cut short, and leave room for real pages', (kind, entry, linksAt) => {
  const { paths, traps } = crawl((path) => {
    if (path === '/') return [entry, '/p/1'];
    if (!path.startsWith('/p/')) return linksAt(path);
    return numberIn(path) < 300 ? [`/p/${numberIn(path) + 1}`] : [];
  });
  expect(paths).toContain('/p/300');
  expect(paths.length).toBeLessThan(400);
  expect(traps[0].kind).toBe(kind);
});

const CATALOGUES = [
  (n) => `/products/${n}`,
  (n) => `/item?id=${n}`,
  (n) => `/index.php?option=shop&view=item&id=${n}`,
  (n) => `/item?id=${1700000000 + n}`,
  (n) => `/story?sid=${n}`,
  (n) => `/talks?session=${n}`,
  (n) => `/wiki?title=Page_${n}`,
  (n) => `/2020/01/${n + 100}`,
  (n) => `/${2000 + (n % 20)}/05/17/post-${n}`,
  (n) => `/list?cat=3&sort=new&page=${n}`,
];

test.each(CATALOGUES.map((pathOf) => [pathOf(1), pathOf]))(
  'pages like %s are crawled whole, even if each links only to the next',
  (_, pathOf) => {
    const all = range(900, pathOf);
    const { paths, traps } = crawl((path) => all.slice(all.indexOf(path) + 1).slice(0, 1));
    expect([paths, traps]).toEqual([['/', ...all], []]);
  },
);

test.each(
  [(n) => `/list?page=${n}`, (n) => `/list/page/${n}/`, (n) => `/archive/${dayAt(n * 864e5)}`].map(
    (pathOf) => [pathOf(1), pathOf],
  ),
)('a long list from %s is crawled with all its items', (_, pathOf) => {
  const numbers = new Map(range(1500, (n) => [pathOf(n), n]));
  const { paths, traps } = crawl((path) => {
    const n = path === '/' ? 0 : numbers.get(path);
    return n < 1500 ? [pathOf(n + 1), `/item?id=${n}`] : [];
  });
  expect([paths.length, traps]).toEqual([3001, []]);
});

test('products below folders that look like filters are all crawled', () => {
  const products = range(200, (n) => `/men/shoes/sale/item-${n}`);
  const { paths } = crawl((path) => (path === '/' ? ['/men', '/shoes', '/sale', ...products] : []));
  expect(paths.slice(4)).toEqual(products);
});

test('dated pages that an index links to are all crawled', () => {
  const days = range(500, (n) => `/news/${dayAt(n * 864e5)}`);
  const { paths } = crawl((path) => (path === '/' ? days : days.slice(0, 50)));
  expect(paths).toEqual(['/', ...days]);
});

test('any site of plain pages is crawled breadth first, each page once', {
  timeout: PROPERTY_TIMEOUT,
}, () => {
  const site = fc.array(fc.array(fc.nat(29), { maxLength: 5 }), { minLength: 30, maxLength: 30 });
  checkProperty(200, [site, fc.constantFrom(...CATALOGUES)], (links, pathOf) => {
    const all = ['/', ...range(29, pathOf)];
    const order = new Set([0]);
    for (const page of order) for (const next of links[page]) order.add(next);
    const { paths } = crawl((path) => links[all.indexOf(path)].map((n) => all[n]));
    expect(paths).toEqual([...order].map((n) => all[n]));
  });
});

test('the filters of sibling categories are told as one pattern', () => {
  const { paths, traps } = crawl((path) =>
    path === '/' ? range(12, (n) => `/category/c${n}/?`) : FILTERS.map((pair) => `${path}&${pair}`),
  );
  expect(traps).toMatchObject([{ pattern: '/category/*/?*', fetched: 12 * 12 }]);
  expect(paths).not.toContain(traps[0].example.slice(ORIGIN.length));
});

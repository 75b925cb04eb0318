import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { pageRules } from './index.ts';
import { readPage } from './read-page.ts';

const URL_OF_PAGE = 'https://example.com/a/page';
const NOINDEX = '<meta name=robots content=noindex>';

test('addresses are absolute, distinct, on the web, and follow the first base', () => {
  const html = `<link rel="Preload StyleSheet" href="s.css"><base href="/b/"><base href="/c/">
    <link rel=canonical href="?a=1&amp;b=2"><script src="//cdn.example/x.js"></script>
    <img src=i.png><img src=./i.png><img src=""><img src="data:,"><img src="http://["><template><img src=t></template>`;
  expect(readPage(html, URL_OF_PAGE)).toEqual({
    metaTags: [],
    actions: [],
    canonical: 'https://example.com/b/?a=1&b=2',
    scripts: ['https://cdn.example/x.js'],
    stylesheets: ['https://example.com/b/s.css'],
    images: ['https://example.com/b/i.png'],
    preloads: ['https://example.com/b/s.css'],
    icons: [],
    alternates: [],
    links: [],
    omitted: 0,
  });
});

test.each([
  ['a.png', ['a.png']],
  ['a 1x,b 2x', ['a', 'b']],
  ['a.png, b.png 2x', ['a.png', 'b.png']],
  ['\n  w_1,h_2/a.png 480w,\n  b.png\t800w,\n', ['w_1,h_2/a.png', 'b.png']],
  ['data:image/gif;base64,R0lG 1x, b.png 2x', ['b.png']],
  [' , ', []],
])('srcset=%j names %j', (srcset, names) => {
  const expected = names.map((name) => `https://example.com/a/${name}`);
  for (const tag of ['<img', '<picture><source', '<video><source src=film.mp4']) {
    expect(readPage(`${tag} srcset="${srcset}">`, URL_OF_PAGE).images).toEqual(expected);
  }
});

const pathsIn = (urls) => urls.map((url) => url.replace('https://example.com', ''));

test('links lead to pages on the web, and lose their fragments and passwords', () => {
  const html = `<base href=/b/><link rel=next href=n><meta http-equiv=Refresh content="0; URL='r'">
    <a href="x#1"><A HREF="x#2"><a href="https://me:secret@example.com/p"><a name=top>
    <a href="mailto:a@example.com"><a href=" JavaScript:go()"><a href="tel:1">
    <map><area href=m></map><iframe src=i></iframe><frame src=f>
    <!-- <a href=c> --><script>'<a href=s>'</script><textarea><a href=t></textarea>`;
  expect(pathsIn(readPage(html, URL_OF_PAGE).links)).toEqual(
    '/b/n /b/r /b/x /p /b/m /b/i /b/f'.split(' '),
  );
});

test('alternates, preloads and icons come from tags and Link headers', () => {
  const html = `<base href=/b/><link rel=alternate hreflang=de href=de><link rel=alternate href=feed>
    <link rel=modulepreload href=m.js><link rel=preload as=image href=1.png imagesrcset="2.png 2x">
    <link rel="shortcut icon" href=i.ico><link rel=apple-touch-icon href=t.png><video poster=v.png>`;
  const link = [
    '<fr,ca>; title="a, <b>; rel=icon"; REL="alternate"; hreflang=fr, </f.woff2>;rel=preload',
    '</c>; rel=canonical',
  ];
  const page = readPage(html, URL_OF_PAGE, undefined, { link });
  expect([page.alternates, page.preloads, page.images, page.icons].map(pathsIn)).toEqual([
    ['/b/de', '/a/fr,ca'],
    ['/b/m.js', '/f.woff2'],
    ['/b/1.png', '/b/2.png', '/b/v.png'],
    ['/b/i.ico', '/b/t.png'],
  ]);
  expect(page.canonical).toBe('https://example.com/c');
});

const images = (count) => Array.from({ length: count }, (_, n) => `<img src=${n}>`).join('');

test.each([
  ['number', images(100_002), 100_000, 2],
  ['length', `<img src=a><img src=${'b'.repeat(16_384)}>`, 1, 1],
  ['total length', `<base href=/${'b'.repeat(9999)}/>${images(3000)}`, 1996, 1004],
])('addresses past the limit on %s are counted', (_, html, kept, omitted) => {
  const page = readPage(html, URL_OF_PAGE);
  expect([page.images.length, page.omitted]).toEqual([kept, omitted]);
});

test('a canonical link in the body does not count', () => {
  expect(readPage('<body><link rel=canonical href=/x>', URL_OF_PAGE).canonical).toBeUndefined();
});

test('a tag is found under half a million open elements', () => {
  expect(readPage(`${'<div><svg>'.repeat(250_000)}${NOINDEX}`, URL_OF_PAGE).metaTags).toHaveLength(
    1,
  );
});

const soup = (pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 3 })))
    .map((list) => list.join(''));

test('whatever follows a noindex cannot undo it, and text and bytes agree', {
  timeout: PROPERTY_TIMEOUT,
}, () => {
  const html = soup([
    '<',
    '>',
    '"',
    '<!--',
    '<script>',
    '<svg>',
    '</template>',
    '<base href=',
    '<img src=',
    '&#',
    '\n',
    '<meta name=robots content=',
    'index',
    NOINDEX,
  ]);
  const header = soup([
    ',',
    ':',
    ' ',
    ';',
    'googlebot',
    'unavailable_after:',
    'Fri',
    '1',
    'max-snippet',
    'all',
    '__proto__',
  ]);
  checkProperty(1000, [html, header], (rest, value) => {
    const text = NOINDEX + rest;
    expect(
      pageRules({ html: text, headers: [['x-robots-tag', value]] }, 'Googlebot').indexable,
    ).toBe(false);
    expect(readPage(Buffer.from(text), URL_OF_PAGE)).toEqual(readPage(text, URL_OF_PAGE));
  });
});

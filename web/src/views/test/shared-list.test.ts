import { expect, test } from 'vitest';
import { sharedList } from './shared-list.ts';
import { urlListOf } from './url-list.ts';

const SITE = 'https://a.example';

test.each([
  ['a CSV', `Address,Revenue\n${SITE}/a,SECRET\nTotal,SECRET`, [`${SITE}/a`]],
  ['a TSV under a title', '# SECRET\nRevenue\tPage\nSECRET\t/a\nSECRET\t/b', ['/a', '/b']],
  ['columns set apart by spaces', '/a   SECRET\n/b', ['/b']],
  ['comments and stray rows', '/a\n# SECRET\nSECRET', ['/a']],
  ['a sitemap', `<urlset><!-- SECRET --><url><loc>${SITE}/a</loc></url></urlset>`, [`${SITE}/a`]],
  [
    'logins',
    `https://me:SECRET@a.example/a\nme:SECRET@a.example/b\nhttps://me:SECRET/x@a.example/c`,
    [`${SITE}/a`],
  ],
  ['a login without a scheme', '//me:SECRET@a.example/a', ['//a.example/a']],
  ['a login in a parameter', '/go?to=https://me:SECRET@b.example/', ['/go?to=https://b.example/']],
  [
    'secret parameters',
    '/a?q=1&api_key=SECRET#access_token=SECRET',
    ['/a?q=1&api_key=hidden#access_token=hidden'],
  ],
  ['other sites', `${SITE}/a\nhttps://b.example/@me`, [`${SITE}/a`, 'https://b.example/@me']],
  ['separators in URLs', 'Page,Revenue\n"/a,b",SECRET\n"/c;d|""e""",SECRET', ['/a,b', '/c;d|"e"']],
  ['an unsettled column', `Old,New,Note\n${SITE}/a,${SITE}/b,SECRET`, []],
  ['a list with a few commas', '/a?b=1,2\n/c\n/d', ['/a?b=1,2', '/c', '/d']],
  ['a list under the header URL', 'URL\n/a,b\n/c,d', ['/a,b', '/c,d']],
  ['a table with no header', '/a,SECRET\n/b,SECRET', []],
])('of %s, only the URLs are shared, and they read back', async (_, list, expected) => {
  const { urls } = await sharedList({ urls: list });
  expect(urls).not.toContain('SECRET');
  expect((await urlListOf({ urls })).entries.map(({ url }) => url)).toEqual(expected);
});

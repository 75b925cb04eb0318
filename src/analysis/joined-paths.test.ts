import { expect, test } from 'vitest';
import { escapeSeparators, joinedPathsIn, unescapeSeparators } from './joined-paths.ts';

test.each([
  '/admin/,/cart/',
  '/admin/, /cart/',
  '/admin/ , /cart/',
  '/admin/ /cart/',
  '/admin/\n/cart/\n',
  '/admin/\t/cart/',
  '/admin/ - /cart/',
  '/admin/;/cart/',
  '/admin/ | /cart/',
  '/admin/，/cart/',
  '/admin/ and /cart/',
  '/admin/,/cart/,',
  '"/admin/","/cart/"',
  '/{admin,cart}/',
  '/(admin|cart)/',
  "['/admin/', '/cart/']",
])('%j is two paths', (value) => {
  expect(joinedPathsIn(value)).toEqual(['/admin/', '/cart/']);
});

test.each([
  ['/admin/*,/cart/*', ['/admin/*', '/cart/*']],
  ['/admin,/cart,/a,b', ['/admin', '/cart', '/a,b']],
  ['admin, cart', ['/admin', '/cart']],
  ['admin,cart', ['/admin', '/cart']],
  ['/admin, cart, my-account/', ['/admin', '/cart', '/my-account/']],
  ['*.pdf,*.doc', ['*.pdf', '*.doc']],
  ['/*.pdf$|/*.doc$', ['/*.pdf$', '/*.doc$']],
  ['/*.pdf,.doc', ['/*.pdf', '.doc']],
  ['*?sort= *&page=', ['*?sort=', '*&page=']],
  ['/admin/,cart/', ['/admin/', 'cart/']],
  ['/admin/*,cart/*', ['/admin/*', 'cart/*']],
  ['/admin/,2024/', ['/admin/', '2024/']],
  ['/admin/*,2024/*', ['/admin/*', '2024/*']],
  ['/, /about', ['/', '/about']],
  ['/about, /', ['/about', '/']],
  ['https://a.example/x,https://a.example/y', ['https://a.example/x', 'https://a.example/y']],
])('%j is a list', (value, paths) => {
  expect(joinedPathsIn(value)).toEqual(paths);
});

test.each([
  '/a,b',
  '/*,*',
  '/itm/*,',
  '/*:*,*/',
  '/maps/@1.5,2.5',
  '/search/;*',
  '/*;jsessionid=',
  '/*prefv*|*',
  '/my files/',
  '/wiki/Paris, Texas',
  '/admin,%20cart',
  '/a\\,/b',
  '/',
  '',
])('%j is one path', (value) => {
  expect(joinedPathsIn(value)).toBeUndefined();
});

test.each(['/a,/b', '/a;/b|/c', '/a\\,b', '/a,b', '/a/,'])('%j can be written as one', (path) => {
  const written = escapeSeparators(path);
  expect(joinedPathsIn(written)).toBeUndefined();
  expect(unescapeSeparators(written)).toBe(path);
});

import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

test.each([
  ['/*/', '/blog/my-post'],
  ['/*/*', '/blog/my-post'],
  ['/*/$', '/blog/my-post/'],
  ['/*.*', '/about.html'],
])('reports %s', (value, example) => {
  expect(findings('broad-wildcard', `User-agent: *\nDisallow: ${value}\n`)).toMatchObject([
    { severity: 'warning', line: 2, marked: value, example },
  ]);
});

test.each([
  'User-agent: *\nDisallow: /*/print/\n',
  'User-agent: *\nDisallow: /*/*/*/*/*/\n',
  'User-agent: *\nDisallow: /*//\n',
  'User-agent: GPTBot\nDisallow: /*/\n',
])('passes %j', (file) => {
  expect(findings('broad-wildcard', file)).toEqual([]);
});

import { expect, test } from 'vitest';
import { summarize } from '../check/summary.ts';
import { parse } from '../index.ts';

test.for([
  ['Disallow: /', 'shut-out'],
  ['Disallow: *', 'shut-out'],
  ['Disallow: /*$', 'shut-out'],
  ['Disallow: /\nAllow: /a\nDisallow: /a*', 'shut-out'],
  ['Disallow: /\nAllow: /$', 'mostly-closed'],
  ['Disallow: /\nAllow: *.css', 'mostly-closed'],
  ['Disallow: /\nAllow: /ads.txt\nAllow: /.well-known/\nAllow: /sitemap*.xml', 'mostly-closed'],
  ['Disallow: /*\nAllow: /login\nAllow: /static/\nAllow: /index.html', 'mostly-closed'],
  ['Disallow: /\nAllow: /$\nAllow: /blog/\nDisallow: /blog/*', 'mostly-closed'],
  ['Disallow: /\nAllow: /$\nAllow: /blog/', 'limited'],
  ['Disallow: /\nAllow: /*.html$', 'limited'],
  ['Disallow: /\nAllow: /?\nAllow: /*.js?*\nAllow: /login?next=\nAllow: /js*', 'mostly-closed'],
  ['Disallow: /\nAllow: /js-tutorials/', 'limited'],
  ['Disallow: /\nAllow: /build-guides/', 'limited'],
  ['Disallow: /\nAllow: /static-caravans/', 'limited'],
  ['Disallow: /\nAllow: /register-a-company/', 'limited'],
  ['Disallow: /\nAllow: /docs/node.js/', 'limited'],
  ['Disallow: /\nAllow: /?p=', 'limited'],
  ['Disallow: /$', 'limited'],
  ['Disallow: */a\nAllow: /*/a', 'limited'],
  ['Disallow: /\nAllow: /', 'free'],
  ['Disallow: /a\nAllow: /*a', 'free'],
  ['Disallow: admin', 'free'],
  ['Disallow:', 'free'],
])('%j leaves a crawler %s', ([rules, access]) => {
  const { rows } = summarize(parse(`User-agent: *\n${rules}`), { agents: ['FooBot', 'Googlebot'] });
  expect(rows.map((row) => row.access)).toEqual([access, access]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty, PROPERTY_TIMEOUT } from '../../../test/property.js';
import { diff } from '../../analysis/diff.ts';
import { dialects } from '../../crawlers/dialects.ts';
import { parse } from '../../match/robots.ts';
import { LintContext } from '../context.ts';
import { applyEdits } from '../edits.ts';
import { lint, worded } from '../lint.ts';
import { effectRules } from './effects/index.ts';
import { groupRules } from './groups/index.ts';
import { patternRules } from './patterns/index.ts';

const rules = [...groupRules, ...patternRules, ...effectRules];
const names = ['*', 'Googlebot', 'bingbot', 'GPTBot'];
const pieces = fc.constantFrom(
  '/',
  '/',
  'a',
  'a',
  'b',
  '*',
  '*',
  '$',
  'é',
  ' ',
  '%61',
  'index.htm',
);
const value = fc
  .tuple(fc.constantFrom('/', '/', '/', '/a', '*', ''), fc.array(pieces, { maxLength: 3 }))
  .map(([start, rest]) => start + rest.join(''));
const line = fc.oneof(
  {
    weight: 2,
    arbitrary: fc.constantFrom(...names, 'Googlebot X').map((name) => `User-agent: ${name}`),
  },
  { weight: 6, arbitrary: value.map((text) => `Disallow: ${text}`) },
  { weight: 3, arbitrary: value.map((text) => `Allow: ${text}`) },
  { weight: 1, arbitrary: fc.constantFrom('', 'Crawl-delay: 1', 'Disalow: /a') },
);
const files = fc
  .array(line, { maxLength: 10 })
  .map((lines) => `User-agent: *\n${lines.join('\n')}\n`);

function findingsIn(file: string) {
  const context = new LintContext(file, {});
  return rules.flatMap(({ name, check }) => [...check(context)].map((each) => worded(each, name)));
}

test('a safe fix changes no verdict in any dialect', { timeout: PROPERTY_TIMEOUT }, () => {
  const agents = Object.keys(dialects).flatMap((dialect) =>
    names.map((name) => ({ tokens: [name], dialect })),
  );
  let checked = 0;
  checkProperty(400, [files], (file) => {
    for (const { fix } of findingsIn(file)) {
      if (!fix?.isSafe) continue;
      checked++;
      expect(diff(file, applyEdits(Buffer.from(file), fix.edits), { agents }).changes).toEqual([]);
    }
  });
  expect(checked).toBeGreaterThan(50);
});

test('an error names a crawler and a URL that the engine confirms', {
  timeout: PROPERTY_TIMEOUT,
}, () => {
  let checked = 0;
  checkProperty(500, [files], (file) => {
    for (const { severity, message, example } of findingsIn(file)) {
      if (severity !== 'error') continue;
      checked++;
      const [, crawler, not] = /([\w-]+)(?: itself, which)? may (not )?crawl/.exec(message);
      expect(parse(file).isAllowed(example, crawler)).toBe(!not);
    }
  });
  expect(checked).toBeGreaterThan(50);
});

test.each(rules.filter(({ example }) => example))(
  '$name reports its own example',
  ({ name, example }) => {
    expect(lint(example).map(({ rule }) => rule)).toContain(name);
  },
);

test.each([
  ['WordPress', 'User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n'],
  [
    'Shopify',
    'User-agent: *\nDisallow: /cart\nDisallow: /collections/*+*\nDisallow: */collections/*filter*&*filter*\nDisallow: /products/*-[a-f0-9][a-f0-9]-remote\n\nUser-agent: Nutch\nDisallow: /\n\nUser-agent: MJ12bot\nCrawl-delay: 10\n\nUser-agent: Pinterest\nCrawl-delay: 1\n',
  ],
  [
    'Drupal',
    'User-agent: *\n# Assets\nAllow: /core/*.css$\nAllow: /core/*.js?\nDisallow: /core/\nDisallow: /README.txt\nDisallow: /index.php/admin/\n',
  ],
  [
    'Joomla',
    'User-agent: *\nDisallow: /administrator/\nDisallow: /cache/\nDisallow: /components/\nDisallow: /modules/\n',
  ],
])('a file in the style of %s has no error', (_, file) => {
  expect(lint(file).filter(({ severity }) => severity === 'error')).toEqual([]);
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as any from '../../test/arbitraries.js';
import { oracleFor, oracleMatches, oracleSubject } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { crawlers, parse } from '../index.ts';
import { GENERATED_MARK } from './generate.ts';
import { ConfigError, generate } from './index.ts';

const bodyOf = (config) => generate(config).text.slice(GENERATED_MARK.length).trim();
const robotsOf = (config) => parse(generate(config).text);
const warningsOf = (config) => generate(config).warnings.join('\n');
const site = 'https://example.com';

describe('output', () => {
  test('one line for each value, longer rules first, sitemaps once and absolute, and no Host', () => {
    const rules = { disallow: ['/a', '/a/b/c'], allow: '/a/b', crawlDelay: 0.5 };
    expect(bodyOf({ site, rules, sitemap: ['/map.xml', `${site}/map.xml`, 'news.xml'] })).toBe(
      [
        'User-agent: *\nDisallow: /a/b/c\nAllow: /a/b\nDisallow: /a\nCrawl-delay: 0.5',
        `Sitemap: ${site}/map.xml\nSitemap: ${site}/news.xml`,
      ].join('\n\n'),
    );
  });

  test.for([
    [{ userAgent: '*', disallow: '' }],
    [{ userAgent: '*', crawlDelay: 5 }],
    [{ userAgent: '*', contentSignal: { search: true } }],
  ])('%j does not fuse with the group below it', ([open]) => {
    const robots = robotsOf({ rules: [open, { userAgent: 'GPTBot', disallow: '/' }] });
    expect([robots.isAllowed('/', 'Googlebot'), robots.isAllowed('/', 'GPTBot')]).toEqual([
      true,
      false,
    ]);
  });

  test.for([
    ['/café', '/caf%C3%A9'],
    ['/caf%c3%a9', '/caf%C3%A9'],
    ['/my file?q=a b', '/my%20file?q=a%20b'],
    [`${site}/a/*.pdf$`, '/a/*.pdf$'],
    ['HTTPS://EXAMPLE.com:443', '/'],
  ])('%s is written %s', ([disallow, written]) => {
    expect(bodyOf({ site, rules: { disallow } })).toBe(`User-agent: *\nDisallow: ${written}`);
  });

  test('an empty Disallow is not written beside others, where Yandex would act on it', () => {
    expect(robotsOf({ rules: { disallow: ['', '/'] } }).isAllowed('/a', 'YandexBot')).toBe(false);
  });

  test('every record survives parsing, in its group', () => {
    const robots = robotsOf({
      site,
      comment: 'Two\nDisallow: /lines',
      host: 'example.com',
      cleanParam: 'ref&sid /forum/',
      license: '/license.xml',
      contentSignal: { aiTrain: false },
      rules: [
        {
          userAgent: 'FooBot',
          contentUsage: { path: '/blog/', aiUse: true },
          other: { 'Request-rate': '1/5' },
        },
      ],
    });
    expect(robots).toMatchObject({
      host: 'example.com',
      cleanParams: [{ params: ['ref', 'sid'] }],
    });
    expect(robots.for('FooBot')).toMatchObject({
      requestRates: [{ seconds: 5 }],
      licenses: [`${site}/license.xml`],
    });
    expect(robots.for('*').requestRates).toEqual([]);
    expect(robots.usage('/blog/a', 'FooBot')).toMatchObject({
      aiTraining: { answer: 'no' },
      aiAnswers: { answer: 'yes' },
    });
    expect(robots.groups.flatMap(({ rules }) => rules).map(({ pattern }) => pattern)).toEqual([
      '',
      '',
    ]);
  });

  test('a preset is a start for *', () => {
    const robots = robotsOf({ preset: 'shop', rules: { disallow: '/drafts/' } });
    const paths = ['/cart', '/cart/1', '/a?x=1&sort=up', '/drafts/a', '/cartridges'];
    expect(paths.map((path) => robots.isAllowed(path))).toEqual([false, false, false, false, true]);
  });
});

describe('inherit', () => {
  const configWith = (named) => ({
    rules: [
      { userAgent: '*', disallow: ['/admin/', '/tmp/'], crawlDelay: 2 },
      { userAgent: 'FooBot', ...named },
    ],
  });

  test('must be stated when a named group would lose rules, and the error lists them', () => {
    expect(() => generate(configWith({ disallow: '/tmp/' }))).toThrow(
      /rules\[1\].*FooBot could crawl \/admin\/\. /,
    );
  });

  test('true copies rules and records, and the own rule for a path wins', () => {
    const policy = robotsOf(configWith({ inherit: true, allow: '/tmp/' })).for('FooBot');
    expect([policy.isAllowed('/admin/'), policy.isAllowed('/tmp/'), policy.crawlDelay]).toEqual([
      false,
      true,
      2,
    ]);
  });

  test('false copies nothing', () => {
    expect(robotsOf(configWith({ inherit: false })).isAllowed('/admin/', 'FooBot')).toBe(true);
  });

  test('is not asked for when nothing is lost', () => {
    expect(() => generate(configWith({ disallow: '/' }))).not.toThrow();
    expect(() => generate(configWith({ userAgent: 'AdsBot-Google' }))).not.toThrow();
  });
});

describe('block', () => {
  test.for(['ai-training', 'ai-search', 'ai-user', 'seo-tools', 'site-copiers'])(
    '%s shuts out that purpose, and no other crawler',
    (purpose) => {
      const robots = robotsOf({ block: purpose });
      const blocked = crawlers.filter(({ name }) => !robots.isAllowed('/', name));
      const meant = crawlers.filter(
        ({ purposes }) => purposes.includes(purpose) && !purposes.includes('search'),
      );
      expect(blocked.map(({ name }) => name)).toEqual(meant.map(({ name }) => name));
    },
  );

  test('training is also refused by the shared token, unless there is an exception', () => {
    expect(robotsOf({ block: 'ai-training' }).usage('/').aiTraining.answer).toBe('no');
    const robots = robotsOf({ block: 'ai-training', except: 'ccbot' });
    expect([robots.isAllowed('/', 'CCBot'), robots.usage('/').aiTraining.answer]).toEqual([
      true,
      'unstated',
    ]);
  });

  test('says what a token also governs, and who ignores the file', () => {
    const { warnings, notes } = generate({ block: 'ai-training' });
    expect(warnings).toEqual([]);
    expect(notes.join('\n')).toMatch(
      /Google-Extended governs more[\s\S]*known to ignore.*Bytespider/,
    );
  });
});

describe('warnings', () => {
  test.for([
    [{ rules: { allow: '/p', disallow: '/p$' } }, /Yandex may crawl \/p,/],
    [{ rules: { allow: '/a/index.html', disallow: '/a/' } }, /Googlebot may crawl \/a\/,/],
    [{ preset: 'closed' }, /^preset: .*Googlebot/],
    [{ rules: { disallow: ['/a', '/'] } }, /^rules\.disallow\[1\]: .*Googlebot/],
    [{ block: 'Googlebot' }, /^block: .*Googlebot/],
    [{ rules: { disallow: '/_next/' } }, /^rules\.disallow: .*cannot render/],
    [{ rules: { userAgent: 'Foo2 Bot', disallow: '/' } }, /^rules\.userAgent: .*"Foo"/],
    [{ rules: { disallow: Array.from({ length: 30_000 }, (_, i) => `/folder/${i}/`) } }, /500 KiB/],
  ])('case %#', ([config, warning]) => {
    expect(warningsOf(config)).toMatch(warning);
  });

  test.for(['open', 'wordpress', 'shop'])('the preset %s has none', (preset) => {
    expect(generate({ preset }).warnings).toEqual([]);
  });
});

describe('nothing is guessed', () => {
  test.for([
    [{ rules: [{ useragent: 'a' }] }, 'rules[0].useragent', 'did you mean userAgent?'],
    [{ rules: [{ disallow: '/' }] }, 'rules[0]', 'userAgent'],
    [{ rules: { sitemap: '/a' } }, 'rules.sitemap', 'top level'],
    [{ rules: { disallow: ['/a', 7] } }, 'rules.disallow[1]', 'expected string'],
    [{ rules: { disallow: '/a\nAllow: /' } }, 'rules.disallow', 'line break'],
    [{ rules: { disallow: '/a#b' } }, 'rules.disallow', '#'],
    [{ rules: { disallow: 'admin' } }, 'rules.disallow', '"/admin"'],
    [{ rules: { disallow: `${site}/a` } }, 'rules.disallow', '"site"'],
    [{ site, rules: { disallow: 'http://example.com/a' } }, 'rules.disallow', 'not on'],
    [{ rules: { userAgent: 'GPTBot, CCBot' } }, 'rules.userAgent', 'use a list'],
    [
      { rules: { userAgent: 'Googlebot Image', disallow: '/' } },
      'rules.userAgent',
      'Googlebot may not crawl /',
    ],
    [{ rules: { other: { DisallowAI: '/' } } }, 'rules.other.DisallowAI', 'Google reads'],
    [{ rules: { other: { Sitemap: '/a' } } }, 'rules.other.Sitemap', 'top level'],
    [{ rules: { crawlDelay: Number.NaN } }, 'rules.crawlDelay', 'NaN'],
    [{ sitemap: '/map.xml' }, 'sitemap', 'absolute'],
    [{ site, sitemap: 'www.example.com/map.xml' }, 'sitemap', 'neither'],
    [{ contentSignal: 'train-ai=n' }, 'contentSignal', 'ai-train=no'],
    [{ block: ['ai-trainig'] }, 'block[0]', 'did you mean ai-training?'],
    [{ block: 'Semrush' }, 'block', 'did you mean SemrushBot?'],
    [{ block: 'ai-training', except: 'Googlebot' }, 'except', 'no purpose'],
    [{ block: 'ai-training', rules: { userAgent: 'GPTBot' } }, 'block', '"except"'],
    [
      { rules: { disallow: '/private/' }, noindex: ['/a', '/private/a'] },
      'noindex[1]',
      'rules.disallow',
    ],
  ])('%j', ([config, place, hint]) => {
    const fail = () => generate(config);
    expect(fail).toThrow(ConfigError);
    expect(fail).toThrow(`${place}: `);
    expect(fail).toThrow(hint);
  });

  test('a noindex path gets no Disallow', () => {
    expect(bodyOf({ noindex: '/thanks' })).toBe(bodyOf({}));
  });
});

test('a crawler does what the config says, or a warning says otherwise', {
  timeout: PROPERTY_TIMEOUT,
}, () => {
  const patterns = fc.array(
    any.plainPattern.filter((text) => /^[/*]/.test(text)),
    { maxLength: 4 },
  );
  const paths = fc.array(any.plainPath, { minLength: 20, maxLength: 20 });
  checkProperty(150, [patterns, patterns, paths], (allow, disallow, sample) => {
    const { text, warnings } = generate({ rules: { allow, disallow } });
    for (const dialect of ['google', 'bing', 'yandex', 'first-match']) {
      if (dialect === 'yandex' && warnings.some((warning) => warning.includes('Yandex'))) continue;
      const verdictOf = oracleFor(text, { tokens: [], dialect });
      for (const path of sample) {
        const longest = (list) =>
          Math.max(
            0,
            ...list
              .filter((each) => oracleMatches(each, oracleSubject(path, dialect)))
              .map(({ length }) => length),
          );
        expect(verdictOf(path).allowed).toBe(longest(allow) >= longest(disallow));
      }
    }
  });
});

describe('side effects', () => {
  test("a crawler that obeys a blocked one's group is named, until it has rules of its own", () => {
    expect(warningsOf({ block: 'Googlebot' })).toMatch(/Googlebot is obeyed by others.*Applebot/);
    const rules = [{ userAgent: 'Applebot', allow: '/' }];
    expect(warningsOf({ block: 'Googlebot', rules })).not.toMatch(
      /obeyed by others.*Applebot\b[,.]/,
    );
    expect(warningsOf({ block: 'GPTBot' })).not.toContain('obeyed by others');
  });

  test('an Allow for everything cannot quietly undo the closed preset', () => {
    expect(() => generate({ preset: 'closed', rules: { allow: '/' } })).toThrow(/^rules.allow: /);
  });
});

test('a sitemap address with no host is refused', () => {
  expect(() => generate({ sitemap: 'https:///sitemap.xml' })).toThrow('sitemap: it has no host.');
});

test("blocking SEO tools leaves the search engines' own testers alone", () => {
  const robots = robotsOf({ block: 'seo-tools' });
  const names = ['Google-InspectionTool', 'YandexWebmaster', 'AhrefsBot'];
  expect(names.map((name) => robots.isAllowed('/', name))).toEqual([true, true, false]);
});

test('where Yandex differs is found among 10,000 wildcards', { timeout: PROPERTY_TIMEOUT }, () => {
  const rules = { allow: [], disallow: [] };
  for (let i = 0; i < 10_000; i++) {
    rules[i % 4 ? 'disallow' : 'allow'].push([`/*?p${i}=`, `/s${i}/*/edit`, `/*.x${i}$`][i % 3]);
  }
  const { text, warnings } = generate({ rules });
  const [, example] = /Yandex may (?:not )?crawl (\S+),/.exec(warnings.join('\n'));
  const robots = parse(text);
  expect(robots.isAllowed(example, 'YandexBot')).not.toBe(robots.isAllowed(example, 'Googlebot'));
});

test('a whole project config is told from a mistyped key', () => {
  expect(() => generate({ site, generate: {} })).toThrow('pass what is under it');
});

test('an unknown crawler two slips from a known one can be blocked', () => {
  expect(generate({ block: 'JoobleBot' }).text).toContain('User-agent: JoobleBot\nDisallow: /');
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as any from '../../test/arbitraries.js';
import { oracleFor, oracleMatches, oracleSubject } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { crawlers, parse } from '../index.ts';
import { ConfigError, generate } from './index.ts';

const bodyOf = (config) => generate(config).text.replace(/.*/, '').trim();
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
    ['/maps/@51.5,-0.1', '/maps/@51.5,-0.1'],
    ['/a\\,/b', '/a,/b'],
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
    [{ site, sitemap: 'http://localhost:3000/map.xml' }, /^sitemap: `localhost:3000` looks like/],
    [{ sitemap: [`${site}/a.xml`, 'http://10.0.0.5/b.xml'] }, /^sitemap\[1\]: `10\.0\.0\.5` /],
    [{ site, sitemap: 'https://staging.example.com/map.xml' }, /^sitemap: `staging\./],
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
    [{ rules: { disallow: '/admin/,/cart/' } }, 'rules.disallow', 'several paths'],
    [{ rules: { allow: ['/a', '/b/, /c/'] } }, 'rules.allow[1]', 'several paths'],
    [{ rules: { disallow: '/admin/ /cart/' } }, 'rules.disallow', 'several paths'],
    [{ rules: { disallow: { path: '/a;/b' } } }, 'rules.disallow', 'several paths'],
    [{ rules: { disallow: [{ pth: '/a' }] } }, 'rules.disallow[0].path', 'missing'],
    [{ noindex: '/thanks,/drafts/' }, 'noindex', 'several paths'],
    [{ sitemap: `${site}/a.xml ${site}/b.xml` }, 'sitemap', 'several paths'],
    [{ site, sitemap: 'a.xml,b.xml' }, 'sitemap', 'several paths'],
    [{ block: 'seo-tools site-copiers' }, 'block', 'several names'],
    [{ rules: { userAgent: 'FooBot BarBot', disallow: '/' } }, 'rules.userAgent', 'several names'],
    [{ rules: { disallow: '/caf\ufffd/' } }, 'rules.disallow', 'UTF-8'],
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
  checkProperty(
    150,
    [patterns, patterns, paths, fc.boolean()],
    (allow, disallow, sample, hasComments) => {
      const written = hasComments ? disallow.map((path) => ({ comment: 'x', path })) : disallow;
      const { text, warnings } = generate({ rules: { allow, disallow: written } });
      for (const dialect of ['google', 'bing', 'yandex', 'first-match']) {
        if (dialect === 'yandex' && warnings.some((warning) => warning.includes('Yandex')))
          continue;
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
    },
  );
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

test.for(['JoobleBot', 'Pingbot', 'Foo Site Checker'])(
  '%s is no slip, and can be blocked',
  (name) => {
    expect(generate({ block: name }).text).toContain(`User-agent: ${name}\nDisallow: /`);
  },
);

describe('block beside rules', () => {
  test('a crawler that its own rules shut out is no conflict, and keeps one group', () => {
    const { text } = generate({
      block: 'ai-training',
      rules: { userAgent: 'gptbot', disallow: '/' },
    });
    expect(text.match(/gptbot/gi)).toHaveLength(1);
    expect(['GPTBot', 'CCBot'].map((name) => parse(text).isAllowed('/', name))).toEqual([
      false,
      false,
    ]);
  });

  test('all real conflicts are listed at once', () => {
    const rules = [
      { userAgent: 'GPTBot', disallow: '/', allow: '/ads.txt' },
      { userAgent: ['ClaudeBot', 'AhrefsBot'], disallow: '/a' },
      { userAgent: 'CCBot', disallow: '/' },
    ];
    const fail = () => generate({ block: ['ai-training', 'AhrefsBot'], rules });
    for (const part of ['GPTBot (rules[0]', 'ClaudeBot (rules[1]', 'take AhrefsBot out']) {
      expect(fail).toThrow(part);
    }
    expect(fail).not.toThrow('CCBot');
  });
});

describe('size', () => {
  const paths = (count) => Array.from({ length: count }, (_, i) => `/folder/${i}/`);

  test('a file of 500 KiB is written, and one byte more is refused', () => {
    const room = 512_000 - generate({ comment: 'x' }).text.length;
    expect(generate({ comment: 'x'.repeat(room + 1) }).text).toHaveLength(512_000);
    expect(() => generate({ comment: `${'x'.repeat(room)}é` })).toThrow('over 500 KiB');
  });

  test('too many rules are refused, and before inheriting has multiplied them', () => {
    expect(() => generate({ rules: { disallow: paths(30_000) } })).toThrow(/^rules: .*500 KiB/);
    const heirs = paths(10_000).map((_, i) => ({ userAgent: `bot${i}`, inherit: true }));
    const rules = [{ userAgent: '*', disallow: paths(10_000) }, ...heirs];
    expect(() => generate({ rules })).toThrow('500 KiB');
  });
});

describe('a site with a path', () => {
  test.for([
    ['/blog/', 'map.xml', '/blog/map.xml'],
    ['/blog', './map.xml', '/blog/map.xml'],
    ['/blog/index.html?a', 'map.xml', '/blog/map.xml'],
    ['/blog/', '/map.xml', '/map.xml'],
  ])('%s and %s give %s, and a warning', ([path, sitemap, meant]) => {
    const { text, warnings } = generate({
      site: site + path,
      sitemap,
      rules: { disallow: `${site}/a` },
    });
    expect(text).toContain(`Disallow: /a\n\nSitemap: ${site}${meant}\n`);
    expect(warnings).toEqual([expect.stringContaining(`read only ${site}/robots.txt`)]);
  });

  test.for([`${site}/`, `${site}/robots.txt`, 'http://localhost:3000'])('%s has none', (site) => {
    expect(generate({ site, sitemap: 'map.xml' }).warnings).toEqual([]);
  });
});

describe('comments on rules', () => {
  const commented = (comment, path) => ({ comment, path });

  test('the rules keep their order, so that a comment still heads its own', () => {
    const disallow = [commented('Shop', '/a'), '/bbb', commented('Files', '/cc')];
    expect(bodyOf({ rules: { disallow, allow: '/' } })).toBe(
      'User-agent: *\n# Shop\nDisallow: /a\nDisallow: /bbb\n# Files\nDisallow: /cc\nAllow: /',
    );
  });

  test('unless a crawler that takes the first match would then differ', () => {
    expect(bodyOf({ rules: { disallow: [commented('x', '/a'), '/abc'], allow: '/ab' } })).toBe(
      'User-agent: *\nDisallow: /abc\nAllow: /ab\n# x\nDisallow: /a',
    );
  });

  test('a repeated rule keeps both comments, and none can become a rule', () => {
    const disallow = [commented('x', '/a'), commented('y\nAllow: /a', '/a')];
    expect(bodyOf({ rules: { disallow } })).toBe(
      'User-agent: *\n# x\n# y\n# Allow: /a\nDisallow: /a',
    );
  });
});

test('blocking the crawler for ads by name is a warning', () => {
  expect(generate({ block: 'AdsBot-Google' }).warnings.join()).toContain('Google Ads cannot');
});

describe('findings', () => {
  test('warnings and notes are their findings, after the place', () => {
    const { findings, warnings, notes } = generate({ block: ['Google-Extended', 'OurScraper'] });
    expect(findings).toMatchObject([
      {
        severity: 'warning',
        code: 'unknown-name',
        values: { name: 'OurScraper' },
        keys: ['block', 1],
      },
      { severity: 'note', code: 'google-extended', keys: ['block'] },
    ]);
    expect([warnings, notes]).toEqual([
      [`block[1]: ${findings[0].message}`],
      [`block: ${findings[1].message}`],
    ]);
  });

  test('one from the linter keeps its rule, and names no flag', () => {
    const [finding] = generate({ preset: 'closed' }).findings;
    expect(finding).toMatchObject({
      code: 'lint',
      values: { rule: 'site-closed' },
      keys: ['preset'],
    });
    expect(finding.message).not.toContain('--');
  });

  test('an error keeps a key that has a dot whole', () => {
    expect(() => generate({ other: { 'a.b': ['x', 'y#'] } })).toThrow(
      expect.objectContaining({
        code: 'hash-sign',
        place: 'other.a.b[1]',
        finding: expect.objectContaining({ keys: ['other', 'a.b', 1] }),
      }),
    );
  });
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as any from '../../test/arbitraries.js';
import { askOnce, explainOnce } from '../../test/ask-once.js';
import { oracleFor } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { type CustomAgent, parse, type Robots } from '../index.ts';

const paths = fc.array(fc.oneof(any.path, any.plainPath), { minLength: 8, maxLength: 8 });
const anyFile = fc.oneof(any.file, any.damagedFile, any.singleGroupFile(any.plainPattern));

/** Asks the policy, and for single verdicts, and compares both with the oracle's reading of `file`. */
function expectOracle(robots: Robots, file: unknown, agent: CustomAgent, urls: string[]) {
  const policy = robots.for(agent);
  const single = urls.map((url) => askOnce(file, url, agent));
  const actual = urls.map((url, i) => {
    const { allowed, rule } = policy.explain(url);
    return { url, allowed, line: rule?.line, single: single[i], indexed: policy.isAllowed(url) };
  });
  const oracle = oracleFor(file, agent);
  const expected = urls.map((url) => {
    const { allowed, line } = oracle(url);
    return { url, allowed, line, single: allowed, indexed: allowed };
  });
  expect(actual).toEqual(expected);
}

describe('the engine agrees with the oracle', { timeout: PROPERTY_TIMEOUT }, () => {
  test('for a single verdict and from a policy, in every dialect', () => {
    checkProperty(2000, [anyFile, any.agent, paths], (file, agent, urls) => {
      expectOracle(parse(file), file, agent, urls);
    });
  });

  test('on patterns with escapes and awkward characters', () => {
    checkProperty(1000, [any.singleGroupFile(), any.dialect, paths], (file, dialect, urls) => {
      expectOracle(parse(file), file, { tokens: [], dialect }, urls);
    });
  });

  test('on paths made from the rules themselves', () => {
    const patterns = fc.array(any.pattern, { minLength: 1, maxLength: 4 });
    checkProperty(1000, [patterns, any.dialect], (values: string[], dialect) => {
      const rules = values.map((value, i) => `${i % 2 ? 'Allow' : 'Disallow'}: ${value}`);
      const file = ['User-agent: *', ...rules].join('\n');
      const urls = values
        .flatMap((value) => [value, value.replaceAll('*', 'b').replace(/\$$/, '')])
        .map((value) => (value.startsWith('/') ? value : `/${value}`));
      expectOracle(parse(file), file, { tokens: [], dialect }, urls);
    });
  });

  test('when over 512 wildcard rules share a head, which takes the sweep', () => {
    // These match no path here, and outrank the other rules in every dialect.
    const crowd = Array.from({ length: 520 }, (_, i) => `Allow: /*zzzzzzzzzzzz${i}\n`).join('');
    const rules = any.singleGroupFile(any.plainPattern, 10, 30);
    checkProperty(100, [rules, any.dialect, paths], (group: string, dialect, urls) => {
      const file = group.replace('\n', `\n${crowd}`);
      expectOracle(parse(file), file, { tokens: [], dialect }, urls);
    });
  });

  test('on very long paths, which take the sweep too', () => {
    const longPath = fc
      .tuple(any.plainPath, any.plainPath, any.plainPath)
      .map((parts) => parts.join('c'.repeat(6000)));
    // Trying this one rule uses up the steps that are allowed before the sweep.
    const costly = `Allow: /*${'c'.repeat(50)}*/*c*/*c*/*c*/*c*/*c*/*c*/*c*/*c*/\n`;
    const rules = any.singleGroupFile(any.plainPattern, 5, 15);
    checkProperty(40, [rules, any.dialect, longPath], (group: string, dialect, url) => {
      const file = group.replace('\n', `\n${costly}`);
      expectOracle(parse(file), file, { tokens: [], dialect }, [url]);
    });
  });

  test('on UTF-16 files', () => {
    checkProperty(200, [any.file, fc.boolean(), any.agent, paths], (text, swap, agent, urls) => {
      const file = Buffer.from(`\ufeff${text.replace(/^\ufeff/, '')}`, 'utf16le');
      if (swap) file.swap16();
      expectOracle(parse(file), file, agent, urls);
    });
  });

  test('for many agents of one file, whose names are then indexed', () => {
    const agents = fc.array(fc.tuple(any.agent, any.plainPath), { minLength: 25, maxLength: 25 });
    checkProperty(150, [any.file, any.dialect, agents], (file, dialect, questions) => {
      const robots = parse(file);
      for (const [agent, url] of questions)
        expectOracle(robots, file, { ...agent, dialect }, [url]);
    });
  });

  test('for all dialects of one file, which share what they read alike', () => {
    const order = fc.array(any.dialect, { minLength: 6, maxLength: 6 });
    const file = fc.oneof(anyFile, any.singleGroupFile());
    checkProperty(600, [file, any.agent, order, paths], (text, agent, dialects, urls) => {
      const robots = parse(text);
      for (const dialect of dialects) expectOracle(robots, text, { ...agent, dialect }, urls);
    });
  });

  test('on many rules with common starts, in whatever order paths make the trie grow', () => {
    const text = (pieces: string[]) =>
      fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => `/${parts.join('')}`);
    const rule = fc.tuple(
      fc.constantFrom('Allow: ', 'Disallow: '),
      text(['a', 'a', 'b', 'B', '/', '/', '*']),
      fc.constantFrom('', '', '$'),
    );
    const rules = fc.array(rule, { minLength: 30, maxLength: 120 });
    const urls = fc.array(text(['a', 'b', 'B', '/']), { minLength: 30, maxLength: 30 });
    checkProperty(150, [rules, any.dialect, urls], (lines: string[][], dialect, asked) => {
      const file = `User-agent: *\n${lines.map((parts) => parts.join('')).join('\n')}`;
      expectOracle(parse(file), file, { tokens: [], dialect }, asked);
    });
  });

  test('when other files are parsed in between', () => {
    const files = fc.array(anyFile, { minLength: 3, maxLength: 3 });
    checkProperty(300, [files, any.agent, paths], (inputs: string[], agent, urls: string[]) => {
      const parsed = inputs.map((file) => parse(file));
      for (const i of [2, 0, 1, 2]) {
        expectOracle(parsed[i], inputs[i], agent, urls);
        parse('User-agent: *\nDisallow: /\n'.repeat(20));
      }
    });
  });
});

test('a single verdict has the notes that a policy gives', { timeout: PROPERTY_TIMEOUT }, () => {
  const rule = fc.constantFrom(
    ...['Disallow:', 'Disallow: /', 'Disallow: /a', 'Allow: /a/b', 'Allow: /a/index.html'],
    ...['Disallow: a', 'Allow: a/b', 'Disallow: /a b', 'Disallow: /*a b', 'Disallow: http://x/b'],
  );
  const crawler = fc.constantFrom('Googlebot', 'YandexBot', 'Baiduspider', 'rogerbot');
  const path = fc.constantFrom('/', '/a', '/a/', '/a/b', '/a%20b', '/b', '/robots.txt');
  checkProperty(1000, [fc.array(rule), crawler, path], (rules, agent, url) => {
    const file = ['User-agent: *', ...rules].join('\n');
    expect(explainOnce(file, url, agent)).toEqual(parse(file).for(agent).explain(url));
  });
});

test('a text and its UTF-8 bytes say the same', { timeout: PROPERTY_TIMEOUT }, () => {
  checkProperty(400, [any.file, any.agent, any.path], (text, agent, url) => {
    const read = (robots: Robots) => [
      robots.isAllowed(url, agent),
      robots.explain(url, agent),
      robots.usage(url, agent),
      robots.for(agent).crawlDelay,
      robots.groups,
      robots.records,
    ];
    const bytes = new TextEncoder().encode(text);
    expect(read(parse(bytes))).toEqual(read(parse(text)));
    expect(read(parse(bytes.buffer))).toEqual(read(parse(text)));
  });
});

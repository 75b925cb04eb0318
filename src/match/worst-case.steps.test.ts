// Each defence against a hostile file leaves the answers as they are, so only a count can show it.
import { describe, expect, test } from 'vitest';
import { countSteps, expectSteps, repeat } from '../../test/steps.js';
import { MAIN_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { parse } from '../index.ts';
import * as keys from '../syntax/keys.ts';
import * as records from '../syntax/records.ts';
import * as scan from '../syntax/scan.ts';
import * as agentNames from './agent-names.ts';
import * as nameScreen from './name-screen.ts';
import * as outline from './outline.ts';
import * as pairFilter from './pair-filter.ts';
import * as pattern from './pattern.ts';
import { Readings } from './reading.ts';
import { RuleIndex } from './rule-index.ts';
import { RuleTable } from './rule-table.ts';
import { Sweep } from './sweep.ts';
import { beginTable } from './table-writer.ts';
import { beginTails } from './tail.ts';
import * as trie from './trie.ts';

const STAR = 'User-agent: *\n';
const LONG = '/'.padEnd(16_000, 'a');
const AGENTS = repeat(500, (i) => `User-agent: x${i}\n`);

const tailsScreened = { owner: pairFilter, name: 'mayHold' };
const tailsTried = { owner: Object.getPrototypeOf(beginTails()), name: 'matches' };
const sweeps = { owner: Sweep.prototype, name: 'run' };
const rulesRead = { owner: Object.getPrototypeOf(beginTable()), name: 'addRow' };
const rulesCompiled = { owner: RuleIndex, name: 'over', weigh: (table) => table.count };
const singleVerdicts = { owner: Readings.prototype, name: 'isAllowedOnce' };
const branchesPassed = { owner: trie, name: 'bitOfFork' };

const policyOf = (rules) => parse(STAR + rules).for('*');
const times = (count, work) => () => {
  for (let i = 0; i < count; i++) work(i);
};

describe('the index', () => {
  test('once grown, reads the path and not every rule', () => {
    const policy = policyOf(repeat(10_000, (i) => `Disallow: /${i}/\n`));
    const check = () => expect(policy.isAllowed('/1234/page')).toBe(false);
    check();
    expectSteps(branchesPassed, 6, check);
  });

  test('sorts only the rules that lie where paths go, and each branch once', () => {
    const policy = policyOf(repeat(10_000, (i) => `Disallow: /${i}/\n`));
    const growths = { owner: trie, name: 'grow' };
    const check = times(20, () => policy.isAllowed('/1234/page'));
    expectSteps(growths, 6, check);
  });

  test('compares thousands of equal rules only once', () => {
    const policy = policyOf(`${repeat(10_000, () => 'Disallow: /a\n')}Allow: /ab`);
    policy.isAllowed('/ac');
    const comparisons = { owner: RuleTable.prototype, name: 'beats' };
    expectSteps(comparisons, 2, () => expect(policy.isAllowed('/ac')).toBe(false));
  });

  test('tries only the wildcard rules whose rarest pairs of characters the path holds', () => {
    const policy = policyOf(repeat(400, (i) => `Disallow: /*q${i}z\n`));
    // A mark that an earlier path left may let a few more through.
    expectSteps(tailsTried, 20, () => expect(policy.isAllowed('/page/q399z')).toBe(false));
  });

  test('filters the tail of a branch too', () => {
    const policy = policyOf(`Disallow: /*${'a'.repeat(400)}b${'a'.repeat(400)}`);
    expect(countSteps(tailsTried, () => expect(policy.isAllowed(LONG)).toBe(true))).toBe(0);
  });

  test('searches once for each literal of a pattern, and never backtracks', () => {
    const searches = { owner: String.prototype, name: 'indexOf' };
    expectSteps(searches, 21, () => pattern.matches(`/${'*a'.repeat(20)}*b`, LONG));
  });

  test('is built once more to explain an implied rule, however many URLs are explained', () => {
    const rules = `Allow: /index.html\n${repeat(500, (i) => `Disallow: /${i}\n`)}`;
    const policy = parse(STAR + rules).for('Googlebot');
    const explain = times(20, () => policy.explain('/'));
    expectSteps(rulesCompiled, 502, explain);
  });
});

describe('the sweep', () => {
  const CROWDED = repeat(2000, (i) => `Disallow: /*a*b${i}\n`);

  test('takes over where thousands of wildcard rules share a head', () => {
    const policy = policyOf(CROWDED);
    const check = () => expect(policy.isAllowed('/a')).toBe(true);
    expect([countSteps(tailsScreened, check), countSteps(sweeps, check)]).toEqual([0, 1]);
  });

  test('takes over where a long path gets past the pair filter of many rules', () => {
    const policy = policyOf(repeat(500, (i) => `Disallow: /${'a'.repeat(i)}*ab*ab\n`));
    const check = () => expect(policy.isAllowed(`${LONG}b`)).toBe(true);
    expectSteps(tailsTried, 10, check);
    expect(countSteps(sweeps, check)).toBe(1);
  });

  test.for(['', 'x'])('takes over for good from a long run of wildcards, then "%s"', (end) => {
    const policy = policyOf(`Disallow: /${'*'.repeat(400_000)}${end}`);
    const check = times(20, (i) => expect(policy.isAllowed(`/${i}x`)).toBe(false));
    expectSteps(tailsTried, 1, check);
  });

  test('is built once', () => {
    const policy = policyOf(CROWDED);
    const check = times(20, (i) => policy.isAllowed(`/${i}`));
    expect(countSteps({ owner: Sweep.prototype, name: 'buildAutomaton' }, check)).toBe(1);
  });

  test('starts each pattern once, however often its first literal occurs', () => {
    const policy = policyOf(CROWDED);
    const headsCompared = { owner: String.prototype, name: 'startsWith' };
    expectSteps(headsCompared, 2010, () => policy.isAllowed(LONG));
  });

  test('runs once for a URL, however many of its parameters Clean-param lists', () => {
    const robots = parse(repeat(200, (i) => `Clean-param: p${i} /*a\n`));
    const url = `/a?${repeat(200, (i) => `p${i}&`)}id=1`;
    expectSteps(sweeps, 1, () => expect(robots.cleanUrl(url)).toBe('/a?id=1'));
  });
});

describe('a single verdict', () => {
  const PLAIN = STAR + repeat(1000, (i) => `Disallow: /${i}/\n`);
  const afterUnaskedFile = (text) => parse('') && parse(text);

  test('gives way to the index at the second', () => {
    const robots = afterUnaskedFile(PLAIN);
    const check = times(100, (i) => robots.isAllowed(`/${i}/`));
    expect(countSteps(singleVerdicts, check)).toBe(1);
  });

  test('is not tried after a file that was asked twice', () => {
    const visit = (urls) => () => {
      const robots = parse(PLAIN);
      times(urls, (i) => robots.isAllowed(`/${i}/`))();
    };
    parse('');
    const counts = [1, 1, 2, 2, 1, 1].map((urls) => countSteps(singleVerdicts, visit(urls)));
    expect(counts).toEqual([1, 1, 1, 0, 0, 1]);
  });

  test('reads only the rules that start as the path does', () => {
    const robots = afterUnaskedFile(PLAIN);
    expectSteps(rulesRead, 1, () => expect(robots.isAllowed('/999/')).toBe(false));
  });

  test('reads only the wildcard rules that pass the pair filter', () => {
    const robots = afterUnaskedFile(STAR + repeat(1000, (i) => `Disallow: /*q${i}z\n`));
    expectSteps(rulesRead, 20, () => expect(robots.isAllowed('/q999z')).toBe(false));
  });

  test('sweeps, where a long path meets thousands of wildcard rules', () => {
    const robots = afterUnaskedFile(STAR + repeat(2000, (i) => `Disallow: /*${i}*a*b\n`));
    expect(countSteps(sweeps, () => robots.isAllowed(`${LONG}b${repeat(100, String)}`))).toBe(1);
  });
});

describe('the main crawlers', () => {
  const RULES = repeat(100, (i) => `Disallow: /${i}/\n`);
  const compilesFor = (rules) => {
    const robots = parse(STAR + rules);
    const ask = () => MAIN_CRAWLERS.map((name) => robots.for(name));
    return countSteps({ owner: RuleIndex, name: 'over' }, ask);
  };

  test.for([
    ['plain rules', '', 1],
    ['a rule that is not ASCII, or has no slash', 'Disallow: /café\nDisallow: b', 1],
    ['a wildcard, which Yandex does not count', 'Disallow: /*a', 2],
    ['an empty Disallow, which Yandex heeds', 'Disallow:', 2],
    ['an index page, which Google widens', 'Allow: /index.html', 2],
    ['an escape, which RFC 9309 decodes', 'Disallow: /%41', 2],
    ['a misspelt key', 'Disalow: /a', 4],
  ])('compile a group with %s only for dialects that differ on it', ([, line, count]) => {
    expect(compilesFor(RULES + line)).toBe(count);
  });

  test('share one outline of the groups', () => {
    const robots = parse(STAR + RULES);
    const ask = () => MAIN_CRAWLERS.map((name) => robots.for(name));
    expect(countSteps({ owner: outline, name: 'outlineOf' }, ask)).toBe(1);
  });
});

describe('thousands of agents', () => {
  const forEachAgent = (work) => times(500, (i) => work(`x${i}`));

  test('are screened by their first letters, and not read', () => {
    const robots = parse(`${AGENTS}User-agent: FooBot/1.0\nDisallow: /`);
    expectSteps({ owner: agentNames, name: 'namesInValue' }, 2, () =>
      expect(robots.isAllowed('/', 'FooBot')).toBe(false),
    );
  });

  test('are indexed by name after eight searches of many lines', () => {
    const robots = parse(`${AGENTS}Disallow: /`);
    const ask = forEachAgent((agent) => robots.for(agent));
    expectSteps({ owner: nameScreen, name: 'screenName' }, 8 * 500, ask);
  });

  test('or of one long line', () => {
    const robots = parse(`User-agent: ${repeat(1000, (i) => `x${i}, `)}\nDisallow: /`);
    const ask = forEachAgent((agent) => robots.for(agent));
    expectSteps({ owner: agentNames, name: 'namesInValue' }, 9, ask);
  });

  test('are read once for that index', () => {
    const robots = parse(`${AGENTS}Disallow: /`);
    const ask = forEachAgent((agent) => robots.for(agent));
    expectSteps({ owner: agentNames, name: 'namesInValue' }, 2 * 500, ask);
  });

  test('share one compiled list of the rules below them', () => {
    const robots = parse(AGENTS + repeat(500, (i) => `Disallow: /${i}\n`));
    const ask = forEachAgent((agent) => robots.for(agent));
    expectSteps(rulesCompiled, 501, ask);
  });

  test('share one summary of the records below them', () => {
    const robots = parse(AGENTS + repeat(500, (i) => `Crawl-delay: ${i}\n`));
    const recordsRead = { owner: records, name: 'recordsOfType', weigh: (list) => list.length };
    const ask = forEachAgent((agent) => robots.for(agent));
    expectSteps(recordsRead, 2 * 500, ask);
  });

  test('share one compiled list of usage preferences for each of the three uses', () => {
    const robots = parse(AGENTS + repeat(500, (i) => `Content-Usage: /${i} search=n\n`));
    const ask = forEachAgent((agent) => robots.usage('/', agent));
    expectSteps(rulesCompiled, 3 * 500 + 1, ask);
  });

  test('are remembered, but not without bound', () => {
    const robots = parse(STAR);
    const readings = { owner: Readings.prototype, name: 'of' };
    const ask = (count) => times(count, (i) => robots.for(`x${i}`));
    ask(10)();
    expect(countSteps(readings, ask(10))).toBe(0);
    let most = 0;
    function weigh(_, value) {
      if (value?.isAllowed) most = Math.max(most, this.size + 1);
      return 1;
    }
    countSteps({ owner: Map.prototype, name: 'set', weigh }, ask(3000));
    expect(most).toBe(1024);
  });
});

describe('reading a file', () => {
  const HUGE = '#\n'.repeat(300_000);

  test.for([
    ['text', HUGE],
    ['bytes', Buffer.from(HUGE)],
  ])('scans only the first 512,000 bytes of %s', ([, file]) => {
    parse('');
    const bytesScanned = { owner: scan, name: 'scanLines', weigh: (_, length) => length };
    expectSteps(bytesScanned, 512_000, () => parse(file));
  });

  test('looks for no key in lines that cannot start with one', () => {
    const robots = parse(`${repeat(1000, (i) => `<a href="https://${i}">\n`)}Disallow : /`);
    expectSteps({ owner: keys, name: 'kindOfKey' }, 2, () => robots.isAllowed('/'));
  });

  test('reads it again only a few times, however often other files come between', () => {
    const robots = parse(STAR + repeat(1000, (i) => `Disallow: /${i}\n`));
    const ask = times(100, (i) => parse('') && robots.for({ tokens: [`x${i}`], dialect: 'bing' }));
    const scans = { owner: scan, name: 'scanLines', weigh: (_, length) => Math.sign(length) };
    const encodings = { owner: TextEncoder.prototype, name: 'encode' };
    expectSteps(scans, 3, () => expectSteps(encodings, 1, ask));
  });

  test('trims an agent without a regular expression that would start at every blank', () => {
    const robots = parse(`User-agent: a${' '.repeat(5000)}b\nDisallow: /`);
    function weigh(text) {
      return this.source.startsWith('^') || this.sticky ? 1 : text.length;
    }
    const agent = { tokens: ['a'], dialect: 'rfc' };
    expectSteps({ owner: RegExp.prototype, name: 'exec', weigh }, 1000, () =>
      robots.isAllowed('/', agent),
    );
  });

  test('never turns a host of absurd length into punycode', () => {
    const file = `Sitemap: /a.xml\nSitemap: //${'é'.repeat(50_000)}/a.xml`;
    const robots = parse(file, { url: 'https://example.com/robots.txt' });
    const characters = { owner: globalThis, name: 'URL', weigh: (url) => url.length };
    expectSteps(characters, 100, () => robots.sitemaps);
  });
});

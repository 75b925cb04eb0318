import { describe, expect, test } from 'vitest';
import { revisedFile, TOKENS_OF_REVISED_FILE } from '../../test/arbitraries.js';
import { DIALECTS } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { profileOf } from '../crawlers/agent.ts';
import { parse } from '../index.ts';
import { fix, format } from '../lint/index.ts';
import { recordsIn } from '../match/internal.ts';
import { diff } from './diff.ts';

const PATHS = ['/', '/a', '/a/b', '/b'];
const NAMES = [
  ...TOKENS_OF_REVISED_FILE,
  ...['*', 'Googlebot-Image', 'AdsBot-Google', 'YandexBot', 'Applebot', 'Googlebot-Other'],
  'Mozilla/5.0 (compatible; foo/2.0)',
];
const customAgent = (token, dialect) => ({ tokens: token === '*' ? [] : [token], dialect });
const AGENTS = [
  ...NAMES,
  ...DIALECTS.flatMap((dialect) =>
    ['*', ...TOKENS_OF_REVISED_FILE].map((token) => customAgent(token, dialect)),
  ),
];

const asSet = (values) => [...new Set(values.map((value) => JSON.stringify(value)))].sort();

/** All that a file tells an agent, less line numbers and the order of lists. */
function answersOf(robots, agent) {
  const policy = robots.for(agent);
  const all = recordsIn(robots, profileOf(agent).dialect);
  const fileWide = all.filter(({ type }) => ['sitemap', 'host', 'clean-param'].includes(type));
  return JSON.stringify([
    PATHS.map((path) => policy.isAllowed(path)),
    PATHS.map((path) => Object.values(robots.usage(path, agent)).map(({ answer }) => answer)),
    policy.crawlDelay,
    [policy.requestRates, policy.visitTimes, policy.licenses].map(asSet),
    asSet(fileWide.map(({ type, value }) => [type, value])),
    [asSet(robots.sitemaps), robots.host, robots.cleanUrl('/?p=1')],
  ]);
}

function agentsWhoSeeAChange(before, after, agents = AGENTS) {
  const [was, is] = [parse(before), parse(after)];
  return agents.filter((agent) => answersOf(was, agent) !== answersOf(is, agent));
}

describe('one meaning of "same"', { timeout: PROPERTY_TIMEOUT }, () => {
  test('after "same", no agent gets another answer in any dialect', () => {
    let proved = 0;
    checkProperty(600, [revisedFile], ([before, after]) => {
      if (diff(before, after).outcome !== 'same') return;
      proved++;
      expect(agentsWhoSeeAChange(before, after)).toEqual([]);
    });
    expect(proved).toBeGreaterThan(50);
  });

  test('nor does a chosen agent, whatever its chain of tokens', () => {
    const chosen = [
      ...['Googlebot-Foo', 'bingbot', 'YandexBot'],
      { tokens: ['foo2', 'foo'], dialect: 'bing', wildcard: false },
    ];
    checkProperty(400, [revisedFile], ([before, after]) => {
      const unchanged = chosen.filter(
        (agent) => diff(before, after, { agents: [agent] }).outcome === 'same',
      );
      expect(agentsWhoSeeAChange(before, after, unchanged)).toEqual([]);
    });
  });

  test('each listed agent sees its change, and goes by name alone wherever a name shows one', () => {
    checkProperty(400, [revisedFile], ([before, after]) => {
      const [was, is] = [parse(before), parse(after)];
      const flips = (path, agent) => was.isAllowed(path, agent) !== is.isAllowed(path, agent);
      const { changes } = diff(before, after);
      for (const { agents, dialect, example } of changes) {
        const listed = agents.map((name) => (dialect ? customAgent(name, dialect) : name));
        expect(listed.filter((agent) => !flips(example, agent))).toEqual([]);
      }
      if (!NAMES.some((name) => PATHS.some((path) => flips(path, name)))) return;
      expect(asSet(changes.map((change) => 'dialect' in change))).toEqual(['false']);
    });
  });

  test('fix and format keep every answer, and diff agrees', () => {
    checkProperty(150, [revisedFile], ([, file]) => {
      for (const output of [fix(file).output, format(file)]) {
        expect(agentsWhoSeeAChange(file, output)).toEqual([]);
        expect(diff(file, output).outcome).toBe('same');
      }
    });
  });
});

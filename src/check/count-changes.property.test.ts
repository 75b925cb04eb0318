import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkAsyncProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { diffParsed } from '../analysis/diff.ts';
import { MAIN_CRAWLERS } from '../crawlers/main-crawlers.ts';
import { parse } from '../match/robots.ts';
import { listChangedUrls } from './changed-urls.ts';

const SITE = 'https://example.com';
const AGENTS = ['Googlebot', 'bingbot', 'YandexBot', 'GPTBot'];

const rule = fc
  .tuple(
    fc.constantFrom('Allow', 'Disallow', 'Disallow'),
    fc.constantFrom('', '/', '/a', '/a/', '/a/b', '/b', '/*b$', '/*?', '/é', '/~', '/%7E'),
  )
  .map((parts) => parts.join(': '));
const group = fc
  .tuple(fc.constantFrom('*', '*', ...AGENTS), fc.array(rule, { minLength: 1, maxLength: 4 }))
  .map(([agent, rules]) => `User-agent: ${agent}\n${rules.join('\n')}\n`);
const file = fc.array(group, { maxLength: 3 }).map((groups) => groups.join('\n'));

const url = fc
  .tuple(
    fc.constantFrom('', SITE, 'HTTPS://EXAMPLE.com:443', 'https://other.example'),
    fc.constantFrom(...'/ /a /a/ /a/b /x/../a /b /b?q /é /%C3%A9 /~ /%7E /c'.split(' ')),
    fc.constantFrom('', '', '#x'),
  )
  .map((parts) => parts.join(''));
const list = fc.record({
  column: fc.constantFrom('Clicks', 'clicks', 'Sessions', undefined),
  rows: fc.array(fc.record({ url, weight: fc.nat(9) }), { minLength: 1, maxLength: 12 }),
});

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const isOnSite = (row) => new URL(row.url, SITE).origin === SITE;
const pathOf = (written) => {
  const { pathname, search } = new URL(written, SITE);
  return pathname + search;
};

/** The slow and obvious way: a set of paths, and a search of every list for each weight. */
function obviousCount(lists) {
  const rows = lists.flatMap(({ rows }) => rows);
  const paths = [...new Set(rows.filter(isOnSite).map(({ url }) => pathOf(url)))];
  const listsWith = (name) => lists.filter(({ column }) => column?.toLowerCase() === name);
  const rowsOf = (path, { rows }) =>
    rows.filter((row) => isOnSite(row) && pathOf(row.url) === path);
  const weightOf = (path, name) =>
    Math.max(0, ...listsWith(name).map((each) => sum(rowsOf(path, each).map((row) => row.weight))));
  const columns = [...new Set(lists.flatMap(({ column }) => column?.toLowerCase() ?? []))];
  const weigh = (some, name = columns[0]) => name && sum(some.map((path) => weightOf(path, name)));
  const strays = [...new Set(rows.filter((row) => !isOnSite(row)).map(({ url }) => url))];
  const totals = columns.map((name) => ({
    total: weigh(paths, name),
    unjudged: sum(
      strays.map((url) =>
        Math.max(
          ...listsWith(name).map(({ rows }) =>
            sum(rows.map((row) => (row.url === url ? row.weight : 0))),
          ),
        ),
      ),
    ),
    withoutFigure: paths.filter((path) =>
      listsWith(name).every((each) => rowsOf(path, each).length === 0),
    ).length,
    inSeveralLists: paths.filter(
      (path) => listsWith(name).filter((each) => rowsOf(path, each).length > 0).length > 1,
    ).length,
  }));
  return {
    paths,
    columns,
    weigh,
    totals,
    unjudgedRows: rows.length - rows.filter(isOnSite).length,
  };
}

function targetsOf({ column, rows }) {
  const table = { columns: [], weightColumn: column };
  return rows.map((row, i) => ({ row: i + 1, url: row.url, weight: column && row.weight, table }));
}

test('every count and weight is that of an obvious count', {
  timeout: PROPERTY_TIMEOUT,
}, async () => {
  const lists = fc.array(list, { minLength: 1, maxLength: 3 });
  await checkAsyncProperty(
    300,
    [file, file, lists, fc.boolean()],
    async (was, is, lists, isChosen) => {
      const [before, after] = [parse(was), parse(is)];
      const compared = diffParsed(before, after, { agents: isChosen ? AGENTS.toReversed() : [] });
      const { diff, changedUrls } = await listChangedUrls(compared, lists.map(targetsOf), {
        site: SITE,
      });
      const { paths, columns, weigh, totals, unjudgedRows } = obviousCount(lists);
      const turns = (path, agent) => before.isAllowed(path, agent) !== after.isAllowed(path, agent);
      const expectCount = (count, some) => {
        expect([count.urls, count.weight]).toEqual([some.length, weigh(some)]);
        const heaviest = some.toSorted((a, b) => (weigh([b]) ?? 0) - (weigh([a]) ?? 0));
        expect(count.topUrls.map(pathOf)).toEqual(heaviest.slice(0, 3));
      };

      expect(diff.weights ?? []).toMatchObject(totals);
      expect(diff.unjudgedRows).toBe(unjudgedRows);
      expect(diff.crawlers[0].agents[0]).toBe('Googlebot');
      for (const agent of isChosen ? AGENTS : MAIN_CRAWLERS) {
        const effect = diff.crawlers.find(({ agents }) => agents.includes(agent));
        const traffic = (diff.traffic ?? []).filter((each) => each.agent === agent);
        for (const [key, blocker] of Object.entries({ nowBlocked: after, nowAllowed: before })) {
          const some = paths.filter(
            (path) => turns(path, agent) && !blocker.isAllowed(path, agent),
          );
          expectCount(effect[key], some);
          expect(traffic.map((each) => each[key])).toEqual(
            columns.map((name) => weigh(some, name)),
          );
          const { rules } = effect[key];
          for (const count of rules) {
            expectCount(
              count,
              some.filter((path) => blocker.explain(path, agent).rule.line === count.line),
            );
          }
          expect(sum(rules.map(({ urls }) => urls))).toBe(some.length);
          expect(rules).toEqual(
            rules.toSorted((a, b) => (b.weight ?? 0) - (a.weight ?? 0) || b.urls - a.urls),
          );
        }
      }

      const lineIn = (robots, path, agent) => {
        const { rule } = robots.explain(path, agent);
        return rule?.pattern ? rule.line : undefined;
      };
      const customAgents = ({ agents, dialect }) =>
        agents.map((name) => (dialect ? { tokens: name === '*' ? [] : [name], dialect } : name));
      for (const change of diff.changes) {
        const applies = (path, agent) =>
          turns(path, agent) &&
          lineIn(before, path, agent) === lineIn(before, change.example, agent) &&
          lineIn(after, path, agent) === lineIn(after, change.example, agent);
        expectCount(
          change,
          paths.filter((path) => customAgents(change).some((agent) => applies(path, agent))),
        );
      }

      const everyone = diff.changes.flatMap(customAgents);
      const changed = paths.filter((path) => everyone.some((agent) => turns(path, agent)));
      expect(diff.urls).toEqual({ checked: paths.length, changed: changed.length });
      expect([...changedUrls].map(({ url, weight }) => [pathOf(url), weight])).toEqual(
        changed.map((path) => [path, weigh([path])]).sort((a, b) => (b[1] ?? 0) - (a[1] ?? 0)),
      );
      for (const { url, changes } of changedUrls) {
        const named = changes.flatMap((change) => (change.dialect ? [] : change.agents));
        expect(AGENTS.filter((agent) => named.includes(agent))).toEqual(
          AGENTS.filter((agent) => turns(url, agent)),
        );
        for (const change of changes)
          expect(after.isAllowed(url, customAgents(change)[0])).toBe(change.after.allowed);
      }
    },
  );
});

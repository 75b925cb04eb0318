import { isMapping } from '../../common/is-mapping.ts';
import { agentHint, crawlersMeantBy } from '../../crawlers/hints.ts';
import { crawlersFor, purposeCalled } from '../../crawlers/purposes.ts';
import { findCrawler } from '../../crawlers/registry.ts';
import { type Reader, readerOf } from '../audience.ts';
import type { Doubt } from './doubts.ts';
import { crawlersFallingBackTo, isFallback } from './fallback.ts';
import { type Keys, mapAll, quoted, refuse, type Value } from './mistakes.ts';

/** The crawlers that a list of names and purposes stands for, each once. It adds to `doubts`. */
export function readersOf(values: readonly Value[], doubts: Doubt[]): Reader[] {
  const named = values.map(({ value }) =>
    typeof value === 'string' ? purposeCalled(value) : undefined,
  );
  const listed = new Set(named);
  const names = mapAll(values, (value, index) => {
    if (isFallback(value.value)) return followersOf(value.value.fallsBackTo, value.keys);
    const purpose = named[index];
    return purpose
      ? crawlersFor(purpose, listed).members.map(({ name }) => name)
      : [nameOf(value, doubts)];
  });
  return [...new Set(names.flat())].map(readerOf);
}

function followersOf(token: string, keys: Keys): string[] {
  const names = crawlersFallingBackTo(token);
  if (names.length === 0) refuse(keys, `No known crawler obeys a group for ${quoted(token)}.`);
  return names;
}

function nameOf({ value, keys }: Value, doubts: Doubt[]): string {
  const isLiteral = isMapping(value) && Object.keys(value).join() === 'token';
  const text = isLiteral ? value.token : value;
  if (typeof text !== 'string' || text.trim() === '') {
    refuse(keys, 'An agent is a crawler\'s name, a purpose or "*".');
  }
  const name = text.trim();
  const crawler = findCrawler(name);
  if (crawler?.tokens.length === 0) {
    refuse(keys, `${crawler.name} ignores robots.txt, so no file can change what it does.`);
  }
  const doubt = isLiteral ? undefined : doubtAbout(name);
  if (doubt) {
    const message = `Unknown crawler or purpose ${quoted(name)}: ${doubt} If it is meant as written, use { token: ${quoted(name)} }.`;
    if (!isBrand(name)) refuse(keys, message);
    doubts.push({ keys, message, name });
  }
  return crawler?.name ?? name;
}

/** Files have groups for such names as `ChatGPT`. `Google` is not one: it is a crawler's name cut short. */
const isBrand = (name: string) =>
  crawlersMeantBy(name).length > 0 && !findCrawler(`${name}bot`) && !findCrawler(`${name}spider`);

/** Why a name cannot be taken for a crawler's, if it cannot. */
export function doubtAbout(name: string): string | undefined {
  if (name === '*' || findCrawler(name)) return undefined;
  const hint = agentHint(name);
  if (hint) return hint;
  if (/^(?:all|any|everyone)$/i.test(name)) return 'for a crawler that no group names, write "*".';
  return /^[\w.-]+$/.test(name) ? undefined : 'give bare names, and several as a list: [a, b].';
}

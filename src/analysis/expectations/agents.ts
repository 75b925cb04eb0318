import { groupBy } from '../../common/group-by.ts';
import { agentHint, crawlersMeantBy } from '../../crawlers/hints.ts';
import { crawlersFor, purposeCalled } from '../../crawlers/purposes.ts';
import { findCrawler } from '../../crawlers/registry.ts';
import { audienceOf, type Reader, readerOf, readsRobotsTxt } from '../audience.ts';
import type { Doubt } from './doubts.ts';
import {
  ExpectationError,
  type Keys,
  mapAll,
  type Remark,
  refuse,
  remarkAt,
  type Value,
} from './mistakes.ts';
import type { AgentValue } from './shape.ts';

/** The crawlers that a list of names and purposes stands for, each once. It adds to `doubts`. */
export function readersOf(values: readonly Value<AgentValue>[], doubts: Doubt[]): Reader[] {
  const named = values.map(({ value }) =>
    typeof value === 'string' ? purposeCalled(value) : undefined,
  );
  const listed = new Set(named);
  const names = mapAll(values, ({ value, keys }, index) => {
    if (typeof value !== 'string')
      return 'token' in value ? [nameOf(value.token, keys)] : followersOf(value.fallsBackTo, keys);
    const purpose = named[index];
    if (purpose) return crawlersFor(purpose, listed).members.map(({ name }) => name);
    const name = nameOf(value, keys);
    const remark = doubtAbout(name, keys);
    if (remark && !isBrand(name)) throw new ExpectationError([remark]);
    if (remark) doubts.push({ remark, name });
    return [name];
  });
  return [...new Set(names.flat())].map(readerOf);
}

let byToken: Map<string, { name: string }[]> | undefined;

/** Every known crawler that obeys this group unless it has its own, and the one that it names. */
export function crawlersFallingBackTo(token: string): string[] {
  byToken ??= groupBy(
    audienceOf([])
      .filter(readsRobotsTxt)
      .flatMap(({ name, profile }) => profile.chain.map((group) => ({ name, group }))),
    ({ group }) => group.toLowerCase(),
  );
  return byToken.get(token.trim().toLowerCase())?.map(({ name }) => name) ?? [];
}

function followersOf(token: string, keys: Keys): string[] {
  const names = crawlersFallingBackTo(token);
  return names.length > 0 ? names : refuse(keys, 'no-fallback', { name: token });
}

function nameOf(text: string, keys: Keys): string {
  const crawler = findCrawler(text.trim());
  if (crawler?.tokens.length === 0) refuse(keys, 'ignores-robots-txt', { name: crawler.name });
  return crawler?.name ?? text.trim();
}

/** Files have groups for such names as `ChatGPT`. `Google` is not one: it is a crawler's name cut short. */
const isBrand = (name: string) =>
  crawlersMeantBy(name).length > 0 && !findCrawler(`${name}bot`) && !findCrawler(`${name}spider`);

/** Why a name cannot be taken for a crawler's, if it cannot. */
export function doubtAbout(name: string, keys: Keys = []): Remark | undefined {
  if (name === '*' || findCrawler(name)) return undefined;
  const hint = agentHint(name);
  if (hint) return remarkAt(keys, 'misspelt-agent', { name, hint });
  if (/^(?:all|any|everyone)$/i.test(name)) return remarkAt(keys, 'word-for-everyone', { name });
  return /^[\w.-]+$/.test(name) ? undefined : remarkAt(keys, 'not-a-bare-name', { name });
}

import * as v from 'valibot';
import { didYouMean } from '../../common/did-you-mean.ts';
import { isMapping } from '../../common/is-mapping.ts';
import { ExpectationError, type Keys, mapAll, refuse, remarkAt, type Value } from './mistakes.ts';

type OneOrMore<Item> = Item | readonly Item[];

/** A name, a purpose or `*`. A `token` is a name that is taken as written. */
export type AgentValue = string | { readonly token: string } | { readonly fallsBackTo: string };

/** A URL or a pattern; or a `rule`, for just the URLs that each crawler matches with such a line. */
export type EntryValue = string | { readonly rule: string };

/** One item of the stored list. docs/ci.md defines the format; a later release must still read it. */
export interface Expectation {
  readonly agents: OneOrMore<AgentValue>;
  readonly exceptAgents?: OneOrMore<AgentValue>;
  readonly allowed?: OneOrMore<EntryValue>;
  readonly blocked?: OneOrMore<EntryValue>;
  readonly except?: OneOrMore<EntryValue>;
}

/** In place of a message, each schema has the code of its mistake. */
type Code = 'not-an-agent' | 'not-an-entry' | 'empty';

const text = (code: Code) => v.pipe(v.string(), v.regex(/\S/, code));

function oneOrMore<Item extends v.GenericSchema>(item: Item) {
  const [one, list] = [v.nonNullable(item, 'empty'), v.pipe(v.array(item), v.nonEmpty('empty'))];
  // A union would blame the whole list, and not the items that are wrong.
  return v.optional(v.lazy((value) => (Array.isArray(value) ? list : one)));
}

const name = text('not-an-agent');
const agents = oneOrMore(
  v.union(
    [name, v.strictObject({ token: name }), v.strictObject({ fallsBackTo: v.string() })],
    'not-an-agent',
  ),
);
const entries = oneOrMore(
  v.union([text('not-an-entry'), v.strictObject({ rule: v.string() })], 'not-an-entry'),
);
const schema = v.object({
  agents,
  exceptAgents: agents,
  allowed: entries,
  blocked: entries,
  except: entries,
});

/** The stored list, which may be bare. A bare list is version 1, for good. */
export function listIn(data: unknown): Value<unknown[]> {
  const isBare = !isMapping(data) || !('version' in data || 'expectations' in data);
  if (!isBare) {
    // This comes first, since a later version may have other keys.
    const { version } = data;
    if (typeof version === 'number' && version > 1)
      refuse(['version'], 'later-version', { version });
    if (version !== 1) refuse(['version'], 'bad-version');
    checkKeys(data, [], ['version', 'expectations']);
  }
  const [value, keys] = isBare ? [data, []] : [data.expectations, ['expectations']];
  return Array.isArray(value) && value.length > 0 ? { value, keys } : refuse(keys, 'not-a-list');
}

/** Checks the shape of one expectation, and gives the values under each key with their places. */
export function valuesIn({ value, keys }: Value<unknown>) {
  if (!isMapping(value)) refuse(keys, 'not-an-expectation');
  checkKeys(value, keys, Object.keys(schema.entries));
  const { success, output, issues } = v.safeParse(schema, value);
  if (!success) throw new ExpectationError(issues.map((issue) => mistakeOf(issue, keys)));
  const placed = <Item>(key: string, values: Item | Item[] = []): Value<Item>[] =>
    Array.isArray(values)
      ? values.map((each, index) => ({ value: each, keys: [...keys, key, index] }))
      : [{ value: values, keys: [...keys, key] }];
  return {
    agents: placed<AgentValue>('agents', output.agents),
    exceptAgents: placed<AgentValue>('exceptAgents', output.exceptAgents),
    allowed: placed<EntryValue>('allowed', output.allowed),
    blocked: placed<EntryValue>('blocked', output.blocked),
    except: placed<EntryValue>('except', output.except),
  };
}

function mistakeOf({ message, path, input }: v.BaseIssue<unknown>, above: Keys) {
  const [key, index] = [String(path?.[0].key), path?.[1]?.key];
  const keys = typeof index === 'number' ? [...above, key, index] : [...above, key];
  const code = message as Code;
  if (code === 'empty') return remarkAt(keys, code, { key });
  const isRule =
    code === 'not-an-entry' && isMapping(input) && Object.keys(input).join() === 'rule';
  return remarkAt(keys, isRule ? 'not-a-rule' : code);
}

const SYNONYMS = new Map([
  ['useragent', 'agents'],
  ['user-agent', 'agents'],
  ['disallow', 'blocked'],
  ['disallowed', 'blocked'],
]);

/** valibot's `strictObject` stops at the first unknown key, and one run should report them all. */
function checkKeys(mapping: object, keys: Keys, known: string[]): void {
  mapAll(Object.keys(mapping), (key) => {
    if (known.includes(key)) return;
    const synonym = SYNONYMS.get(key.toLowerCase());
    const meant = known.find((each) => each === synonym) ?? didYouMean(key, known);
    refuse([...keys, key], 'unknown-key', { key, meant, known });
  });
}

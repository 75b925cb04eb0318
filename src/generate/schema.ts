import * as v from 'valibot';
import { didYouMean } from '../common/did-you-mean.ts';
import { ConfigError, PRESET_NAMES, type RobotsConfig, RULE_ORDERS } from './config.ts';
import { checkPlainData } from './plain-data.ts';

const oneOrMany = <Item extends v.GenericSchema>(item: Item) => v.union([v.array(item), item]);
const described = <Schema extends v.GenericSchema>(description: string, schema: Schema) =>
  v.optional(v.pipe(schema, v.description(description)));

const strings = oneOrMany(v.string());
const flag = v.optional(v.boolean());
const path = v.optional(v.string());

const patterns = oneOrMany(
  v.union([v.string(), v.strictObject({ comment: v.optional(strings), path: v.string() })]),
);

const contentSignal = v.strictObject({
  path,
  search: flag,
  aiInput: flag,
  aiTrain: flag,
  use: v.optional(v.picklist(['immediate', 'reference', 'full'])),
});
const contentUsage = v.strictObject({ path, search: flag, aiUse: flag, trainAi: flag });

const records = {
  comment: described('Lines of comment.', strings),
  contentSignal: described(
    "Cloudflare's Content-Signal.",
    oneOrMany(v.union([contentSignal, v.string()])),
  ),
  contentUsage: described(
    "The IETF's Content-Usage.",
    oneOrMany(v.union([contentUsage, v.string()])),
  ),
  license: described('The address of an RSL licence.', strings),
  other: described(
    'Any other records, by key.',
    v.record(v.string(), oneOrMany(v.union([v.string(), v.number()]))),
  ),
};

const rule = v.strictObject({
  userAgent: described('Crawler names, or * for any crawler that no rule names.', strings),
  allow: described('Paths that may be crawled, inside those that may not.', patterns),
  disallow: described(
    'Paths that may not be crawled. * stands for any text, and a final $ for the end.',
    patterns,
  ),
  order: described(
    'Which rules are written first. Leave it out, and crawlers that take the first match agree with the others.',
    v.picklist(RULE_ORDERS),
  ),
  crawlDelay: described(
    'Seconds between fetches.',
    v.pipe(v.number(), v.minValue(0), v.maxValue(1e9)),
  ),
  inherit: described('Whether this named group also gets what * has.', v.boolean()),
  ...records,
});

export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  site: described('The site, as in https://example.com.', v.string()),
  preset: described('Rules for * to start from.', v.picklist(PRESET_NAMES)),
  rules: described('The groups of the file.', oneOrMany(rule)),
  block: described('Purposes, such as ai-training, and crawler names to shut out.', strings),
  except: described('Crawlers that block leaves alone.', strings),
  noindex: described('Paths to keep out of search results, by a header.', strings),
  sitemap: described('Sitemap addresses.', strings),
  host: described('The preferred mirror, which no crawler reads today.', v.string()),
  cleanParam: described("Yandex's Clean-param, as in: ref&sid /forum/", strings),
  ...records,
}) satisfies v.GenericSchema<RobotsConfig>;

/** Throws a `ConfigError` for the first thing that has the wrong shape. */
export function checkShape(config: unknown): asserts config is RobotsConfig {
  if (Array.isArray(config)) throw new ConfigError('', 'it is a list; put the list under "rules".');
  if (typeof config === 'function') {
    throw new ConfigError('', 'found a function; call it, and await the result if it is async.');
  }
  checkPlainData(config);
  const [issue] = v.safeParse(configSchema, config).issues ?? [];
  if (issue) throw errorOf(issue, []);
}

const KNOWN_KEYS = [configSchema, rule, contentSignal, contentUsage].flatMap(({ entries }) =>
  Object.keys(entries),
);

function errorOf(issue: v.BaseIssue<unknown>, above: unknown[]): ConfigError {
  const keys = [...above, ...(issue.path ?? []).map(({ key }) => key)];
  // Of a union's branches, the one that got inside the value is the one that was meant.
  const inner = issue.issues?.find(
    (branch) => branch.path !== undefined || branch.issues !== undefined,
  );
  if (inner) return errorOf(inner, keys);
  const place = keys
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .slice(1);
  if (issue.type === 'strict_object' && issue.path && issue.input === undefined) {
    return new ConfigError(place, 'this key is missing. Give a path, or { comment, path }.');
  }
  if (issue.expected !== 'never') {
    const expected = issue.expected?.replace(/[()]/g, '').replaceAll(' | ', ' or ');
    return new ConfigError(
      place,
      `expected ${expected}, but found ${issue.received.slice(0, 80)}.`,
    );
  }
  return new ConfigError(
    place,
    `this key is not known here${hintFor(String(keys.at(-1)), keys.length)}`,
  );
}

function hintFor(key: string, depth: number): string {
  if (depth === 1 && key === 'generate') return '; of a project config, pass what is under it.';
  if (depth > 1 && Object.hasOwn(configSchema.entries, key))
    return '; it belongs at the top level.';
  if (depth === 1 && Object.hasOwn(rule.entries, key))
    return '; it belongs in an entry of "rules".';
  const others = KNOWN_KEYS.filter((known) => known !== key);
  const meant = didYouMean(key.replace(/[-_ ]/g, ''), others);
  return meant ? `; did you mean ${meant}?` : '.';
}

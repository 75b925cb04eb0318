import * as v from 'valibot';
import { didYouMean } from '../common/did-you-mean.ts';
import { type Place, PRESET_NAMES, type RobotsConfig, RULE_ORDERS } from './config.ts';
import { refuse } from './findings.ts';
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
  if (Array.isArray(config)) refuse([], 'config-is-list');
  if (typeof config === 'function') refuse([], 'config-is-function');
  checkPlainData(config);
  const [issue] = v.safeParse(configSchema, config).issues ?? [];
  if (issue) refuseIssue(issue, []);
}

const KNOWN_KEYS = [configSchema, rule, contentSignal, contentUsage].flatMap(({ entries }) =>
  Object.keys(entries),
);

function refuseIssue(issue: v.BaseIssue<unknown>, above: Place): never {
  const place = [...above, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  // Of a union's branches, the one that got inside the value is the one that was meant.
  const inner = issue.issues?.find(
    (branch) => branch.path !== undefined || branch.issues !== undefined,
  );
  if (inner) refuseIssue(inner, place);
  if (issue.type === 'strict_object' && issue.path && issue.input === undefined)
    refuse(place, 'missing-path');
  if (issue.expected === 'never') refuseKey(place);
  const expected = String(issue.expected).replace(/[()]/g, '').replaceAll(' | ', ' or ');
  refuse(place, 'wrong-type', { expected, found: issue.received.slice(0, 80) });
}

function refuseKey(place: Place): never {
  const key = String(place.at(-1));
  const isAtTop = place.length === 1;
  if (isAtTop && key === 'generate') refuse(place, 'project-config');
  if (isAtTop && Object.hasOwn(rule.entries, key)) refuse(place, 'rule-key');
  if (!isAtTop && Object.hasOwn(configSchema.entries, key)) refuse(place, 'top-level-key');
  const others = KNOWN_KEYS.filter((known) => known !== key);
  refuse(place, 'unknown-key', { meant: didYouMean(key.replace(/[-_ ]/g, ''), others) });
}

import {
  type MaybeShown,
  mayCrawl,
  quoted,
  type Shown,
  so,
  stated,
  writeInstead,
} from '../../phrases.ts';

type NameRead = { text: string; token: string; meant: string | undefined };

type Retired = MaybeShown & { crawler: string; successor: string | undefined };
/** `line` joins the group of `agent` to that of `owner`. `key` is that of the record between them. */
type Fusion = Shown & { line: number; agent: string; owner: string; key: string | undefined };

/** A crawler that misses the rule for `*` on `line`. It may rely on a fallback that is not confirmed. */
export type MissedRule = Shown & { line: number; unconfirmedToken: string | undefined };

function despite({ verdict, line, unconfirmedToken }: MissedRule): string {
  const doubt = unconfirmedToken
    ? ` That holds if ${verdict.crawler} still falls back on ${quoted(unconfirmedToken)}, which is not confirmed.`
    : '';
  return `it ${mayCrawl(verdict)} despite line ${line}.${doubt}`;
}

export const groupMessages = {
  'rule-outside-group': ({ count, verdict }: { count: number } & MaybeShown) =>
    `No User-agent line comes before ${count > 1 ? `these ${count} rules, so crawlers ignore them` : 'this rule, so crawlers ignore it'}${verdict ? `, and ${stated(verdict)}` : ''}.`,
  'empty-agent': ({ verdict }: MaybeShown) =>
    `This line names no crawler${so(verdict)}. Write \`*\` for all of them.`,
  'agent-list': ({ token, verdict }: { token: string | undefined } & MaybeShown) =>
    `Of this list Google reads ${token ? `only ${quoted(token)}` : 'nothing'}, and Yandex nothing${so(verdict)}. Give each name its own User-agent line.`,
  'misspelt-crawler': ({ text, meant }: { text: string; meant: string }) =>
    `No known crawler is called ${quoted(text)}. If you mean ${meant}, it ignores this line.`,
  'product-name': ({ text, missed }: { text: string; missed: string[] }) =>
    `No known crawler is called ${quoted(text)}, so this group does not affect ${missed.join(', ')}. Name the crawler that you mean.`,
  'wildcard-in-name': ({ text }: { text: string }) =>
    `${quoted(text)} names nobody: \`*\` stands for all crawlers only when it is alone.`,
  'unreadable-name': ({ text }: { text: string }) =>
    `Google’s parser finds no name in ${quoted(text)}.`,
  'text-after-star': ({ text }: { text: string }) =>
    `Google’s parser reads ${quoted(text)} as \`*\`, but Yandex ignores the line.`,
  'agent-name-cut': ({ text, token, meant }: NameRead) =>
    `Google’s parser reads ${quoted(text)} as ${quoted(token)}.${writeInstead(meant)}`,
  'name-ignored': ({ text, meant, crawler }: NameRead & { crawler: string }) =>
    `${crawler} does not take ${quoted(text)} for its name, and ignores this line.${writeInstead(meant)}`,
  'name-cut-blocks-crawler': ({ text, meant, verdict }: NameRead & Shown) =>
    `A name ends at a space, so ${quoted(text)} names ${verdict.crawler} itself, which ${mayCrawl(verdict)}.${writeInstead(meant)}`,
  'fused-groups': ({ line, agent, owner, key, verdict }: Fusion) =>
    `Line ${line} joins ${quoted(agent)} to the group for ${quoted(owner)}${so(verdict)}. ${key === undefined ? 'An empty line' : `A ${quoted(key)} line`} does not end a group; only Allow or Disallow does.`,
  'repeated-star-group': ({ count, line }: { count: number; line: number }) =>
    `There are ${count} groups for \`*\`, the first on line ${line}. Most crawlers merge them, but Yandex’s validator rejects the file.`,
  'star-groups-conflict': ({ line, verdict }: { line: number } & Shown) =>
    `The groups for \`*\` are merged, and this Allow beats the Disallow on line ${line}${so(verdict)}.`,
  'group-without-rules': () =>
    'This group has no Allow or Disallow, so a group added below would fuse with it.',
  'empty-group-replaces-star': (values: MissedRule) =>
    `For ${values.verdict.crawler} this group has no rules and replaces the one for \`*\`, so ${despite(values)}`,
  'rules-not-inherited': (values: MissedRule) =>
    `${values.verdict.crawler} has its own group and takes nothing from \`*\`, so ${despite(values)}`,
  'retired-crawler': ({ crawler, successor, verdict }: Retired) =>
    `${crawler} is retired${successor ? `; ${successor} does its work now` : ''}.${verdict ? ` This group does not affect ${successor}, which ${mayCrawl(verdict)}.` : ''}`,
  'no-star-group': () =>
    'No group is for `*`, so crawlers that are not named may crawl everything.',
  'blank-line-in-group': () =>
    'Old parsers end the group at this empty line, and miss the rules below it.',
};

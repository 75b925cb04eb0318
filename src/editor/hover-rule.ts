import { Budget } from '../analysis/budget.ts';
import { Examples } from '../analysis/examples.ts';
import { commonInstances, instancesOf } from '../analysis/instances.ts';
import { type Dialect, dialects } from '../crawlers/dialects.ts';
import { LintContext } from '../lint/context.ts';
import type { KeyLine } from '../lint/document.ts';
import { coversAll, groupsIn } from '../lint/facts/group-lines.ts';
import { type BudgetedReader, readerOfGroup } from '../lint/facts/readers.ts';
import { groupsFor } from '../match/internal.ts';
import { isMisfit, matches, patternOfText } from '../match/pattern.ts';
import { pathOf } from '../match/scope.ts';
import { code, codes, say, shown } from './hover-line.ts';
import type { Hover, HoverLine } from './types.ts';

const MAX_EXAMPLES = 3;
const MAX_OVERRIDES = 3;
/** A longer path could not be shown whole. */
const MAX_EXAMPLE_LENGTH = 150;
const SEARCH_STEPS = 200_000;

/** What an Allow or Disallow matches, and what overrides it. */
export function aboutRule(linted: LintContext, rule: KeyLine): Omit<Hover, 'range'> {
  const title = shown(`${rule.kind === 'allow' ? 'Allow' : 'Disallow'}: ${rule.value.text}`.trim());
  if (rule.value.text === '') {
    return { title, lines: [say`With no path, it ${verbOf(rule)} nothing.`] };
  }
  // Readers spend the context's budget, and hovering must not change what the linter finds.
  const context = new LintContext(linted.input, linted.options);
  const group = groupsIn(context).find(({ rules }) =>
    rules.some(({ number }) => number === rule.number),
  );
  const reader = group && readerOfGroup(context, group);
  const dialect = reader?.dialect ?? dialects.google;
  const pattern = patternOfText(rule.value.text, dialect);
  if (isMisfit(pattern) || instancesOf(pattern).length === 0) {
    return { title, lines: [say`It matches no URL as ${reader?.name ?? 'Googlebot'} sends them.`] };
  }
  const { hits, misses } = examplesOf(pattern, dialect);
  const lines = [meaningOf(rule)];
  if (hits.length > 0) lines.push(say`Matches ${codes(hits)}`);
  if (misses.length > 0) lines.push(say`Does not match ${codes(misses)}`);
  if (reader) lines.push(...overridesOf(context, reader, rule, pattern));
  else if (!group)
    lines.push(say`No ${code('User-agent')} line is above it, so no crawler reads it.`);
  return { title, lines };
}

const verbOf = ({ kind }: KeyLine) => (kind === 'allow' ? 'allows' : 'blocks');

function meaningOf(rule: KeyLine): HoverLine {
  const verb = verbOf(rule);
  if (coversAll(rule)) return say`It ${verb} every URL.`;
  const isAnchored = rule.value.text.endsWith('$');
  const written = isAnchored ? rule.value.text.slice(0, -1) : rule.value.text;
  const shape = isAnchored ? 'are exactly' : 'start with';
  const wildcard = written.includes('*') ? say`, where ${code('*')} stands for any text` : '';
  return say`It ${verb} the URLs that ${shape} ${code(written)}${wildcard}.`;
}

/** Makes small changes to one path that matches, and lets the matcher sort them. */
function examplesOf(pattern: string, dialect: Dialect) {
  const examples = new Examples(dialect, () => pattern);
  const [instance = ''] = instancesOf(pattern);
  const path = examples.find(instance, (each) => matches(pattern, each));
  if (!path || path.length > MAX_EXAMPLE_LENGTH) return { hits: [], misses: [] };
  const near = [
    path,
    path.endsWith('/') ? `${path}page` : /[?=]$/.test(path) ? `${path}1` : `${path}-old`,
    `${path}${path.includes('?') ? '&' : '?'}id=1`,
    path.slice(0, -1) || path,
    path.replace(/[a-z](?=[a-z]*[^a-z]*$)/, (letter) => letter.toUpperCase()),
    `/folder${path}`,
  ];
  const sent = [...new Set(near)].filter((each) => pathOf(each, '', dialect) === each);
  return {
    hits: sent.filter((each) => matches(pattern, each)).slice(0, MAX_EXAMPLES),
    misses: sent.filter((each) => !matches(pattern, each)).slice(0, MAX_EXAMPLES),
  };
}

/** Each comes with a URL that both rules match, and that the reader decides by the other. */
function overridesOf(context: LintContext, reader: BudgetedReader, rule: KeyLine, pattern: string) {
  const { dialect } = reader;
  const rivals = groupsFor(context.robots, reader.profile)
    .read()
    .filter(({ allow }) => allow !== (rule.kind === 'allow'));
  const examples = new Examples(dialect, () => pattern);
  const budget = new Budget(SEARCH_STEPS);
  const lines: HoverLine[] = [];
  const listed = new Set<number>();
  for (const rival of rivals) {
    const line = context.document.line(rival.line);
    if (!line || !('key' in line) || listed.has(rival.line)) continue;
    const wins = (path: string) =>
      matches(pattern, path) && reader.decide(path)?.line === rival.line;
    for (const instance of commonInstances(pattern, rival.pattern, budget)) {
      const path = examples.find(instance, wins);
      if (!path || !budget.spend(path.length)) continue;
      if (listed.size === MAX_OVERRIDES) return [...lines, say`More lines override it too.`];
      listed.add(rival.line);
      const written = code(`${line.key.text}: ${line.value.text}`);
      lines.push(
        say`For ${reader.name}, ${written} on line ${rival.line} overrides it, as for ${code(path)}`,
      );
      break;
    }
    if (budget.isSpent)
      return [...lines, say`There are too many rules to check all that may override it.`];
  }
  return lines;
}

import { groupBy } from '../../../common/group-by.ts';
import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { insertAt, unsafeFix } from '../../edits.ts';
import { exampleOf } from '../../facts/example-paths.ts';
import { groupsIn } from '../../facts/group-lines.ts';
import { type BudgetedReader, readersOnce } from '../../facts/readers.ts';
import { siteBlockFor } from '../../facts/site-block.ts';
import { allowed, atValue, type LintRule } from '../../rule.ts';
import { onceForAgents, type PlacedRecord, recordsNamed } from './placed-records.ts';

/** Each use that a site can refuse, with the purposes of the crawlers that the refusal is aimed at. */
const USES = [
  ['aiTraining', ['ai-training']],
  ['aiAnswers', ['ai-search', 'ai-user']],
  ['search', ['search', 'ai-search']],
] as const;
const MAX_PATHS_TRIED = 20;

/** A refusal under `*` that does not reach a crawler, on a path that it may crawl. */
interface Loss {
  readonly agent: KeyLine;
  readonly name: string;
  readonly use: (typeof USES)[number][0];
  readonly line: number;
  readonly path: string;
  readonly isAimedAtIt: boolean;
}

export const signalNotInherited: LintRule = {
  name: 'signal-not-inherited',
  summary: 'A crawler’s own group lacks the `Content-Signal` or `Content-Usage` refusal for `*`.',
  why: 'These lines belong to their group, and a crawler with a group of its own takes nothing from `*`. So `ai-train=no` under `*` says nothing to a GPTBot that has its own group. It is a warning when the refusal is aimed at that crawler’s purpose, and info for a search engine’s crawler. A crawler that is shut out needs no signal. Repeat the line in the group.',
  example:
    'User-agent: *\nContent-Signal: ai-train=no\nAllow: /\n\nUser-agent: GPTBot\nDisallow: /drafts/\n',
  *check(context) {
    const signals = ['Content-Signal', 'Content-Usage'].flatMap((key) =>
      recordsNamed(context, key),
    );
    const general = signals.filter(onceForAgents((names) => names.includes('*')));
    if (general.length === 0) return;
    const narrowed = general.slice(0, MAX_PATHS_TRIED).flatMap(pathOfSignal);
    const newReadersOf = readersOnce(context);
    for (const { agents, rules } of groupsIn(context)) {
      const opened = rules.filter(({ kind }) => kind === 'allow').slice(0, MAX_PATHS_TRIED);
      const paths = [
        '/',
        ...narrowed,
        ...opened.flatMap(({ value }) => exampleOf(value.text) ?? []),
      ];
      const losses = newReadersOf(agents).flatMap(
        ({ agent, reader }) => lossOf(context, agent, reader, paths) ?? [],
      );
      for (const [last, stacked] of groupBy(losses, lastStackedAgent(context, agents))) {
        const first = stacked.find(({ isAimedAtIt }) => isAimedAtIt) ?? stacked[0];
        if (!first) continue;
        const { name, path, use, line } = first;
        const others = stacked
          .filter((loss) => loss !== first && loss.use === use)
          .map((loss) => loss.name);
        const signal = context.document.line(line);
        if (signal?.kind !== 'record') continue;
        const copy = context.document.textOf({ start: signal.key.start, end: signal.value.end });
        const edits = [insertAt(last.end, context.document.lineEnd + copy)];
        yield {
          severity: first.isAimedAtIt ? 'warning' : 'info',
          ...atValue(first.agent),
          code: 'signal-not-inherited',
          values: { verdict: allowed(name, path), use, line, text: copy, others },
          standsAlone: true,
          fix: unsafeFix(`Copy line ${line}`, edits),
        };
      }
    }
  },
};

const pathOfSignal = ({ value }: PlacedRecord): string | string[] =>
  exampleOf(/^\/\S*/.exec(value.text)?.[0] ?? '') ?? [];

function lossOf(
  { robots }: LintContext,
  agent: KeyLine,
  reader: BudgetedReader,
  paths: readonly string[],
): Loss | undefined {
  const { crawler, name } = reader;
  if (!crawler || siteBlockFor(reader)) return undefined;
  const losses: Loss[] = [];
  for (const path of paths.filter((each) => reader.decide(each)?.allowed)) {
    const [general, own] = [robots.usage(path, '*'), robots.usage(path, name)];
    for (const [use, aimedAt] of USES) {
      const refusal = general[use];
      if (refusal.answer !== 'no' || own[use].answer !== 'unstated') continue;
      const isAimedAtIt = aimedAt.some((purpose) => crawler.purposes.includes(purpose));
      if (isAimedAtIt || crawler.purposes.includes('search')) {
        losses.push({ agent, name, use, line: refusal.line, path, isAimedAtIt });
      }
    }
  }
  return losses.find(({ isAimedAtIt }) => isAimedAtIt) ?? losses[0];
}

/** A record belongs only to the User-agent lines directly above it, so each stack needs its own copy. */
function lastStackedAgent({ document }: LintContext, agents: readonly KeyLine[]) {
  return ({ agent }: Loss): KeyLine => {
    const below = document.lines.slice(agent.number, agents.at(-1)?.number);
    const end = below.findIndex(({ kind }) => kind === 'record');
    return (
      below
        .slice(0, end < 0 ? undefined : end)
        .findLast((line): line is KeyLine => line.kind === 'agent') ?? agent
    );
  };
}

import { MAIN_CRAWLERS } from '../../../crawlers/main-crawlers.ts';
import type { LintContext } from '../../context.ts';
import type { DocumentLine, KeyLine } from '../../document.ts';
import { insertAt, unsafeFix } from '../../edits.ts';
import { findExample } from '../../facts/example-paths.ts';
import { blocks, closesSite, type GroupLines, groupsIn, isStar } from '../../facts/group-lines.ts';
import { readerOfAgent } from '../../facts/readers.ts';
import { type Finding, gravestOf, type LintRule } from '../../rule.ts';

const FUSING_CRAWLERS = MAIN_CRAWLERS.filter((name) => name !== 'bingbot');

/** A place between two User-agent lines where the author may think that a group ends. */
interface Divider {
  /** The User-agent lines since the divider before. */
  readonly above: readonly KeyLine[];
  readonly below: KeyLine;
  /** The last record in between. Without one, there is only an empty line. */
  readonly record: KeyLine | undefined;
}

export const fusedGroups: LintRule = {
  name: 'fused-groups',
  summary: 'A group with no Allow or Disallow runs on into the next one.',
  why: 'Only an Allow or Disallow line ends a list of User-agent lines. A Crawl-delay, Sitemap, Content-Signal or empty line does not, so the crawlers above it get the rules of the group below. It is an error when that gives `*` the rules of a named crawler, or shuts a crawler out. End the upper group with an empty `Disallow:`.',
  example: 'User-agent: *\nCrawl-delay: 5\n\nUser-agent: GPTBot\nDisallow: /\n',
  *check(context) {
    for (const group of groupsIn(context)) {
      const dividers = dividersIn(group, context);
      if (dividers.length === 0 || !group.rules.some(blocks)) continue;
      const finding = worstEffect(context, group, dividers);
      if (finding) yield finding;
    }
  },
};

function dividersIn({ agents }: GroupLines, { document }: LintContext): Divider[] {
  const dividers: Divider[] = [];
  let above: KeyLine[] = [];
  for (const below of agents) {
    const between = document.lines.slice(above.at(-1)?.number ?? below.number, below.number - 1);
    const record = between.findLast(isOwnRecord);
    if (record || between.some((line) => line.kind === 'blank' && !line.comment)) {
      dividers.push({ above, below, record });
      above = [];
    }
    above.push(below);
  }
  return dividers;
}

// A mistyped User-agent line is one more name in the list.
const isOwnRecord = (line: DocumentLine): line is KeyLine =>
  line.kind === 'record' && !/^us|agent/i.test(line.key.text);

function worstEffect(
  context: LintContext,
  group: GroupLines,
  dividers: Divider[],
): Finding | undefined {
  const { document, options } = context;
  const closing = group.rules.filter(closesSite);
  const isClosed = closing.length > 0;
  const suspects = isClosed ? closing : group.rules.filter(blocks);
  const owners = group.agents.filter(
    ({ number }) => number >= (dividers.at(-1)?.below.number ?? 0),
  );
  const ownerNames = new Set(owners.map(({ value }) => value.text.toLowerCase()));
  const isOpenToAll = ownerNames.has('*') && !isClosed;
  const found: Finding[] = [];
  for (const { above, below, record } of dividers) {
    for (const agent of above) {
      const isVital = /^(?:\*|googlebot|bingbot)$/i.test(agent.value.text);
      if (!(record || isVital) || ownerNames.has(agent.value.text.toLowerCase())) continue;
      const reader = readerOfAgent(context, agent, record ? FUSING_CRAWLERS : MAIN_CRAWLERS);
      const shown = reader && findExample(reader, suspects, (by, rule) => by.line === rule.number);
      if (!shown) continue;
      const isSetting = record !== undefined && !/^sitemap$/i.test(record.key.text);
      const isPlainlyWrong = isClosed
        ? !options.expectClosed && (isVital || isSetting)
        : record && isStar(agent);
      // A crawler that was given only a delay is usually meant to keep the rules for everyone.
      const lesser = isOpenToAll || !(record || isClosed) ? 'info' : 'warning';
      found.push({
        severity: isPlainlyWrong && reader.crawler ? 'error' : lesser,
        line: below.number,
        code: 'fused-groups',
        values: {
          line: below.number,
          agent: agent.value.text,
          owner: owners[0]?.value.text ?? '',
          key: record?.key.text,
          verdict: shown.verdict,
        },
        explains: closing.slice(0, 1).map(({ number }) => number),
      });
    }
  }
  const worst = gravestOf(found);
  if (!worst || worst.severity === 'info') return worst;
  const edits = dividers
    .filter(({ record, below }) => record || below.number === worst.line)
    .map(({ above, record }) =>
      insertAt((record ?? above.at(-1))?.next ?? 0, `Disallow:${document.lineEnd}`),
    );
  return { ...worst, fix: unsafeFix('Separate the groups', edits) };
}

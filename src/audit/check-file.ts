import { otherContentIn } from '../analysis/other-content.ts';
import { CHALLENGE_STATUS, isLockedOut } from '../common/http-status.ts';
import { listed } from '../common/words.ts';
import { lint } from '../lint/lint.ts';
import { notFullyChecked } from '../lint/rules/effects/not-fully-checked.ts';
import { type Context, noteDeclined } from './context.ts';
import { differenceOf } from './difference.ts';
import { Declined, declinedFor } from './visitor.ts';

/** Lints the file under audit, and says what a draft changes. */
export function checkFile({ plan, main, judge, findings }: Context): void {
  const { outcome } = main;
  const { status } = outcome;
  const isReachable = outcome.result !== 'unreachable';
  if (!isReachable) {
    const detail = outcome.message;
    if (outcome.cause !== 'status') findings.failed(`${outcome.url} ${detail}.`);
    if (outcome.cause !== 'redirect-refused') {
      findings.add({
        id: 'file-unreachable',
        severity: 'error',
        agents: [],
        url: outcome.url,
        detail,
      });
    }
    if (!plan.draft) return;
  }
  if (isLockedOut(status) || (status === CHALLENGE_STATUS && main.robots.groups.length === 0)) {
    findings.failed(`${outcome.url} ${outcome.message}, so the site's own rules were not seen.`);
  }
  const response = plan.draft || status === undefined ? undefined : { ...outcome, status };
  const options = { ...plan.lint, url: `${plan.origin}/robots.txt`, response };
  const problems = lint(plan.draft?.content ?? main.bytes, options);
  const otherContent = otherContentIn(judge.audited);
  if (otherContent && !problems.some(({ severity }) => severity === 'error')) {
    findings.failed(`${plan.draft?.name ?? outcome.url} ${otherContent}.`);
  }
  for (const { rule, severity, line, message } of problems) {
    findings.add({ id: `lint/${rule}`, severity, agents: [], detail: `line ${line}: ${message}` });
    if (rule === notFullyChecked.name) findings.failed(`Part of robots.txt: ${message}`);
  }
  if (!plan.draft || !isReachable) return;
  const { differences, isProved } = differenceOf(main.robots, judge.audited, plan.agents);
  if (differences.length === 0 && !isProved) {
    findings.failed('What the draft changes: the files are too complex to compare.');
  }
  for (const { agents, words } of differences) {
    findings.add({
      id: 'draft-changes',
      severity: 'info',
      agents,
      detail: `${words} for ${listed(agents, 3)}`,
    });
  }
}

/** Asks for the file again as the crawler of `fetchAs`. */
export async function checkFileAsCrawler(context: Context): Promise<void> {
  const { plan, main, visitor, findings } = context;
  if (!plan.disguise) return;
  const { agent, userAgent } = plan.disguise;
  const theirs = await visitor.fetchFile(plan.origin, userAgent).catch(declinedFor);
  if (theirs instanceof Declined) return noteDeclined(context, `The file as ${agent}`, theirs);
  const found = { id: 'file-varies', agents: [agent], url: `${plan.origin}/robots.txt` } as const;
  if (theirs.outcome.result !== main.outcome.result) {
    const detail = `for ${agent} it ${theirs.outcome.message}; for robotskit it ${main.outcome.message}`;
    return findings.add({ ...found, severity: 'error', detail });
  }
  const { differences, isProved } = differenceOf(main.robots, theirs.robots);
  const own = differenceOf(main.robots, theirs.robots, [agent]).differences[0];
  const first = own ?? differences[0];
  if (first) {
    const detail = `in the file that ${agent} gets, ${first.words} for ${listed(first.agents, 3)}`;
    findings.add({ ...found, severity: own ? 'error' : 'warning', detail });
  } else if (!isProved) {
    findings.failed(`Whether ${agent} gets the same rules: the files are too complex to compare.`);
  }
}

import { lint } from '../lint/lint.ts';
import { notFullyChecked } from '../lint/rules/effects/not-fully-checked.ts';
import type { AuditContext } from './context.ts';
import { differenceOf } from './difference.ts';
import { detail, gap } from './messages.ts';
import { asDeclined, Declined } from './requests.ts';

/** Says what is wrong with the file under audit and with how it is served, and what a draft changes. */
export function checkFile(context: AuditContext): void {
  const { plan, main, findings } = context;
  const { state, problems } = main.file;
  if (state === 'no-answer' || state === 'locked') {
    for (const problem of problems) findings.failed(problem);
  }
  const isReachable = state !== 'no-answer' && state !== 'outage';
  // A redirect that robotskit did not follow is no fault of the site's.
  if (!isReachable && !problems.some(({ code }) => code === 'private-redirect')) {
    const { url, message } = main.outcome;
    findings.add({ id: 'file-unreachable', severity: 'error', agents: [], url, detail: message });
  }
  if (isReachable || plan.draft) lintFile(context);
  if (isReachable && plan.draft) compareDraft(context);
}

function lintFile({ plan, judge: { audited }, findings }: AuditContext): void {
  const { fetch } = audited;
  const response = fetch?.status === undefined ? undefined : { ...fetch, status: fetch.status };
  const url = `${plan.origin}/robots.txt`;
  const problems = lint(plan.draft?.content ?? audited.bytes, { ...plan.lint, url, response });
  // Something that is no robots.txt file must not pass because the linter has no error for it.
  if (audited.state === 'other-content' && !problems.some(({ severity }) => severity === 'error')) {
    for (const problem of audited.problems) findings.failed(problem);
  }
  for (const { rule, severity, line, message } of problems) {
    const found = { severity, agents: [], detail: detail('lint', { line, message }) };
    findings.add({ id: `lint/${rule}`, ...found });
    if (rule === notFullyChecked.name) findings.failed(gap('partly-linted', { message }));
  }
}

function compareDraft({ plan, main, judge, findings }: AuditContext): void {
  const { differences, isProved } = differenceOf(main.file, judge.audited, plan.agents);
  if (differences.length === 0 && !isProved) findings.failed(gap('draft-too-complex'));
  for (const { agents, words } of differences) {
    findings.add({ id: 'draft-changes', severity: 'info', agents, detail: words });
  }
}

/** Asks for the file again as the crawler of `fetchAs`. */
export async function checkFileAsCrawler({ plan, main, requests, findings }: AuditContext) {
  if (!plan.fetchAs) return;
  const { agent, userAgent } = plan.fetchAs;
  const theirs = await requests.fileAs(plan.origin, userAgent).catch(asDeclined);
  if (theirs instanceof Declined) {
    return findings.declined(gap('file-as-crawler', { agent }), theirs.reason);
  }
  const found = { id: 'file-varies', agents: [agent], url: main.file.name } as const;
  if (theirs.outcome.result !== main.outcome.result) {
    const answers = { agent, theirs: theirs.outcome.message, ours: main.outcome.message };
    return findings.add({ ...found, severity: 'error', detail: detail('answers-vary', answers) });
  }
  const { differences, isProved } = differenceOf(main.file, theirs.file);
  const own = differenceOf(main.file, theirs.file, [agent]).differences[0];
  const difference = (own ?? differences[0])?.words;
  if (difference) {
    const severity = own ? 'error' : 'warning';
    findings.add({ ...found, severity, detail: detail('rules-vary', { agent, difference }) });
  } else if (!isProved) {
    findings.failed(gap('crawler-file-too-complex', { agent }));
  }
}

import { otherContentIn } from '../analysis/other-content.ts';
import type { FetchOutcome } from '../check/fetch-outcome.ts';
import { CHALLENGE_STATUS, isLockedOut } from '../common/http-status.ts';
import { parse } from '../match/robots.ts';
import { fileWarnings } from '../report/file-warnings.ts';
import { foreignKindOf } from '../syntax/file-kind.ts';
import { notChecked } from './exit.ts';
import { warn } from './output.ts';
import type { RobotsFile } from './source.ts';

/** Whether the site itself said so; the lack of an answer may be the fault of our own network. */
export function isSitesOwnAnswer({ cause, status }: FetchOutcome): boolean {
  const isFromProxy = status === 407;
  return cause !== 'network' && cause !== 'timeout' && cause !== 'redirect-refused' && !isFromProxy;
}

/** Whether the site answered, but with no file. */
export const isRefusal = (fetch: FetchOutcome | undefined): boolean =>
  fetch !== undefined && fetch.result !== 'fetched' && isSitesOwnAnswer(fetch);

export function withholdsRules(fetch: FetchOutcome): boolean {
  return fetch.result === 'unreachable' || isLockedOut(fetch.status);
}

/** What is wrong with a file as a whole, or with how it was served. */
export function warningsAbout({ name, bytes, fetch }: RobotsFile): string[] {
  if (!fetch || fetch.result === 'fetched') {
    return fileWarnings(bytes).map((warning) => `${name} ${warning}`);
  }
  return [
    `${name} ${fetch.message.replace('allowPrivateNetwork', '--allow-private-network')}.${hintFor(fetch)}`,
  ];
}

/**
 * Why what was read may not be the site's rules at all, so that no result from it is an all-clear.
 * It may be a login page, a firewall's challenge or the wrong file.
 */
export function doubtAbout(file: RobotsFile): string | undefined {
  const { name, bytes, fetch } = file;
  if (fetch && fetch.result !== 'fetched') {
    return isLockedOut(fetch.status) || !isSitesOwnAnswer(fetch)
      ? warningsAbout(file).join(' ')
      : undefined;
  }
  const robots = parse(bytes);
  if (fetch?.status === CHALLENGE_STATUS && robots.groups.length === 0) {
    return `${name} ${fetch.message} with no rules, as a firewall's challenge does. Real crawlers may get another answer.`;
  }
  const problem = otherContentIn(robots);
  // That is a robots.txt file all the same, and the verdicts show what crawlers make of it.
  const hasRules = () => robots.groups.some(({ rules }) => rules.length > 0);
  if (!problem || hasRules() || foreignKindOf(bytes) === 'utf-16-unmarked') return;
  const warnings = foreignKindOf(bytes) ? warningsAbout(file) : [`${name} ${problem}.`];
  return [...warnings, ...(fetch?.redirects.length ? [`It came from ${fetch.url}.`] : [])].join(
    ' ',
  );
}

/**
 * For a command that needs to know a site's rules. A missing file is an answer, that there are none;
 * an outage or a locked door is not. Says whether the file is beyond doubt.
 */
export function insistOnRules(file: RobotsFile): boolean {
  const { fetch } = file;
  const warnings = warningsAbout(file);
  if (fetch && withholdsRules(fetch)) {
    throw new Error(`Could not fetch the file: ${warnings.join(' ')}`);
  }
  const isMissing = fetch?.result === 'unavailable';
  // Any other 4xx, or a redirect loop, may be the site's answer to robotskit alone.
  const isOddAnswer = isMissing && fetch.status !== 404 && fetch.status !== 410;
  const consequence = isMissing ? ' That counts as an empty file.' : '';
  const doubt = isOddAnswer ? warnings.join(' ') + consequence : doubtAbout(file);
  if (doubt) notChecked(doubt);
  else for (const warning of warnings) warn(warning + consequence);
  return !doubt;
}

function hintFor({ status, cause }: FetchOutcome): string {
  if (cause === 'redirect-refused') return ' To follow it, use --allow-private-network.';
  if (status === 401) return ' Give the right name and password with --user.';
  if (status === 407) return ' That is your proxy, which wants a name and password in its address.';
  return status === 403 ? ' A firewall may give real crawlers another answer.' : '';
}

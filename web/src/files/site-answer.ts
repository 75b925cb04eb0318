import { CHALLENGE_STATUS } from '../../../src/common/http-status.ts';
import { OTHER_TEXT, otherContentOf, statementsOf } from '../../../src/syntax/other-content.ts';
import { Source } from '../../../src/syntax/source.ts';
import type { LoadedSource } from '../local-server.ts';
import { fileOf } from './encoding.ts';

/** Whether a firewall answered in the site's place. */
export function isChallenge({ bytes, fetch }: Pick<LoadedSource, 'bytes' | 'fetch'>): boolean {
  if (fetch?.status !== CHALLENGE_STATUS) return false;
  const source = Source.of(bytes);
  return otherContentOf(source) !== undefined || statementsOf(source) === '';
}

/** Why a site's answer should not take the draft's place, in whole sentences. */
export function whyNoRobotsFile({ name, bytes, fetch }: LoadedSource): string | undefined {
  if (!fetch) return undefined;
  const noRules = 'crawlers may fetch everything.';
  if (fetch.result === 'unavailable') return `${name} ${fetch.message}. With no file, ${noRules}`;
  if (isChallenge({ bytes, fetch })) {
    return `${name} ${fetch.message} with no rules, which is a firewall’s challenge and not the site’s file. Crawlers may get another answer.`;
  }
  if (fileOf(name, bytes).text.trim() === '') {
    return `${name} ${fetch.message} and is empty, so ${noRules}`;
  }
  const content = otherContentOf(Source.of(bytes));
  if (content === OTHER_TEXT) return `${name} is ${content}, so ${noRules}`;
  return (
    content &&
    `${name} is ${content}, not a robots.txt file. Crawlers obey only the lines in it that happen to be rules.`
  );
}

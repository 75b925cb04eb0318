// Real crawlers may ignore `Crawl-delay: 2s`, and `parse` says so. A polite client keeps the delay.
import type { Profile } from '../../crawlers/agent.ts';
import { recordsFor } from '../../match/internal.ts';
import { parse } from '../../match/robots.ts';
import { readSeconds } from '../../syntax/record-values.ts';

const DURATION =
  /^["'[]?(\d+(?:\.\d+|,\d\d?)?|\.\d+)(?:-\d+)?\s*(ms|millisec|s|m|h)?(?:(?:ec|econd|ond|in|inute|r|our)?s?)(?![\w:-])/i;
const SECONDS_IN_UNIT: Record<string, number> = { ms: 0.001, millisec: 0.001, m: 60, h: 3600 };
const DELAY_LINE = /^[\t ]*crawl[-_ ]?delay[\t :=]+([^\r\n#]*)/gim;

/** The seconds in a duration as people write one: `2s`, `"2"`, `1,5`, `500 ms`, `1 minute`. */
export function meantSeconds(value: string): number | undefined {
  const [, number, unit = ''] = DURATION.exec(value.trim()) ?? [];
  const count = readSeconds(number?.replace(',', '.') ?? '');
  return count === undefined ? undefined : count * (SECONDS_IN_UNIT[unit.toLowerCase()] ?? 1);
}

/** The agent's Crawl-delay once slips in those lines are corrected; `undefined` if there are none. */
export function meantCrawlDelay(body: Buffer, profile: Profile): number | undefined {
  const text = body.toString('latin1');
  // Most files have no delay, and this search skips where the one below tries every line.
  if (!/delay/i.test(text)) return undefined;
  let hasSlip = false;
  // The parser decides whose each line is, so it is given a corrected file.
  const corrected = text.replace(DELAY_LINE, (line, value: string) => {
    const seconds = meantSeconds(value);
    if (seconds === undefined || /^\s*crawl-delay:\s*\d+(?:\.\d+)?\s*$/i.test(line)) return line;
    hasSlip = true;
    return `Crawl-delay: ${seconds}`;
  });
  if (!hasSlip) return undefined;
  return recordsFor(parse(Buffer.from(corrected, 'latin1')), profile).crawlDelay;
}

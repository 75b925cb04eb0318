import { parse } from '../../match/robots.ts';
import { UrlError } from '../../match/url.ts';
import { refuse } from '../findings.ts';

/** Twice this fits the engine's limit, even if each character becomes nine bytes. */
const KEPT_OF_LONG_URL = 900;

/** Whether any of the patterns, read as rules are, matches a URL. The test never throws. */
export function matcherOf(patterns: readonly string[], setting: string): (url: string) => boolean {
  if (patterns.length === 0) return () => false;
  const robots = parse(`User-agent: *\n${patterns.map((each) => `Disallow: ${each}\n`).join('')}`);
  if (robots.truncated) refuse([setting], 'patterns-too-large');
  const policy = robots.for('*');

  return function matches(url): boolean {
    try {
      return !policy.isAllowed(url);
    } catch (error) {
      if (!(error instanceof UrlError)) throw error;
      // Nearly every pattern is about the start of a URL or its end.
      return (
        error.code === 'url-too-long' &&
        matches(`${url.slice(0, KEPT_OF_LONG_URL)}~${url.slice(-KEPT_OF_LONG_URL)}`)
      );
    }
  };
}

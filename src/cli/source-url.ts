import { existsSync } from 'node:fs';
import { urlProblem } from '../check/messages.ts';
import { completeUrl } from '../urls/complete-url.ts';
import { hasBrokenLogin, withoutLogin } from '../urls/login.ts';
import { withRemedy } from './remedies.ts';

const HAS_SCHEME = /^https?:\/\//i;

/** The absolute URL that a source stands for, or `undefined` if it is a file or standard input. */
export function urlOfSource(source: string): string | undefined {
  if (hasBrokenLogin(source) && !existsSync(source)) {
    throw new Error(`${withoutLogin(source)}: ${withRemedy(urlProblem('unreadable-password'))}`);
  }
  if (HAS_SCHEME.test(source)) return source;
  if (/^robots\.|\.txt$/i.test(source) || existsSync(source)) return undefined;
  const url = completeUrl(source);
  return HAS_SCHEME.test(url) ? url : undefined;
}

/** The same for `--urls`. A sitemap's URL has a slash, so a mistyped `urls.list` is not a host. */
export const urlOfList = (source: string): string | undefined =>
  source.includes('/') ? urlOfSource(source) : undefined;

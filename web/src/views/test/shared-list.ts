import { isUrlHeader } from '../../../../src/urls/cells.ts';
import { withoutLogin } from '../../../../src/urls/login.ts';
import { type Entry, type ListInput, urlListOf } from './url-list.ts';

/** As much of a list as may go into a link. */
export interface SharedList {
  readonly urls: string;
  readonly count: number;
  /** Rows that are not just a URL, and so could hold anything. */
  readonly leftOut: number;
  /** The list could not be read, so nothing tells its URLs from the rest. */
  readonly isUnreadable: boolean;
}

/** A login after `//`, also in an address that is the value of a parameter. */
const LOGIN = /(\/\/|%2F%2F)[^/?#&=]{0,200}(?::|%3A)[^/?#&]{0,200}(?:@|%40)/gi;
const SECRET_PARAMETER =
  /([?&#;](?:[\w.-]*(?:password|passwd|secret|token|api[_-]?key|signature|credential|sessionid|sessid)|pass|pwd?|auth|sig)=)[^&#;]+/gi;

const withoutCredentials = (url: string) =>
  withoutLogin(url).replace(LOGIN, '$1').replace(SECRET_PARAMETER, '$1hidden');

/** The rows of what may be a table with no header, which is tested as whole URLs for want of one. */
function possibleTableRows(list: string, entries: readonly Entry[]): Set<Entry> {
  const lines = list.split(/\r\n?|\n/);
  if (isUrlHeader(lines[0] ?? '')) return new Set();
  const rows = entries.filter(({ row, url }) => {
    const [afterSeparator] = /[,;|].*/.exec(url) ?? [];
    return afterSeparator && lines[row - 1]?.trimEnd().endsWith(afterSeparator);
  });
  return new Set(rows.length > entries.length / 2 ? rows : []);
}

export async function sharedList(input: ListInput): Promise<SharedList> {
  const { entries, refusal } = await urlListOf(input);
  const tableRows = possibleTableRows(input.urls, entries);
  const urls = entries
    .filter(({ fault }) => !fault || fault.reason === 'out-of-scope')
    // What follows a space may be the other columns of a table that was copied as text.
    .filter((entry) => !tableRows.has(entry) && !/\s/.test(entry.url))
    .map(({ url }) => withoutCredentials(url));
  // As cells under a header, URLs with a separator in them cannot be taken for rows of a table.
  const lines = urls.some((url) => /[,;|]/.test(url))
    ? ['URL', ...urls.map((url) => `"${url.replaceAll('"', '""')}"`)]
    : urls;
  return {
    urls: lines.join('\n'),
    count: urls.length,
    leftOut: entries.length - urls.length,
    isUnreadable: refusal !== undefined,
  };
}

import { originOf } from '../match/url.ts';
import { foreignKindOf } from '../syntax/file-kind.ts';
import { withoutLogin } from '../urls/login.ts';
import {
  type FetchOutcome,
  factsOfBody,
  isPartial,
  resultOfStatus,
  SENT_A_PART,
} from './fetch-outcome.ts';
import { RobotsFile } from './robots-file.ts';

export interface StoredResponse {
  /** The address that was asked for. After redirects, it is still the first one. */
  readonly url: string | URL;
  /** Of the last response. */
  readonly status: number;
  readonly headers?:
    | Iterable<readonly [string, string]>
    | Readonly<Record<string, string | readonly string[] | number | undefined>>
    | null
    | undefined;
  /** With any Content-Encoding undone. Bytes are best, since text has lost what is not UTF-8. */
  readonly body?: string | Uint8Array | ArrayBuffer | null | undefined;
}

/**
 * Reads a site's answer to a request for robots.txt, as each crawler would. It fetches nothing.
 *
 * @example fromResponse({ url: 'https://example.com/robots.txt', status: 503 }).isAllowed('/', 'Googlebot') // false
 */
export function fromResponse(response: StoredResponse): RobotsFile {
  const { status, headers, body } = response;
  if (!Number.isInteger(status) || status < 100 || status > 999) {
    throw new TypeError('fromResponse needs the HTTP status, as a number.');
  }
  const url = withoutLogin(String(response.url));
  const site = originOf(url);
  const header = headerReader(headers);
  const contentType = header('content-type');
  const facts = { url, redirects: [], status, ...(contentType !== undefined && { contentType }) };
  const outcome = { ...facts, ...meaningOf(status, header, !!headers) };
  const name = `${site}/robots.txt`;
  if (outcome.result !== 'fetched') {
    return new RobotsFile({ name, site, bytes: new Uint8Array(), fetch: outcome });
  }
  // A misnamed or forgotten body would read as an empty file, which allows everything.
  const bytes = bytesOf(body ?? (status === 204 ? '' : undefined));
  if (header('content-encoding') && foreignKindOf(bytes) === 'gzip') {
    throw new TypeError('The body is still compressed. Undo its Content-Encoding first.');
  }
  return new RobotsFile({ name, site, bytes, fetch: { ...outcome, ...factsOfBody(bytes) } });
}

type HeaderReader = (name: string) => string | undefined;

function meaningOf(
  status: number,
  header: HeaderReader,
  hasHeaders: boolean,
): Pick<FetchOutcome, 'result' | 'cause' | 'message'> {
  const message = `answered ${status}`;
  if (isPartial(status, header('content-range'))) {
    return { result: 'unreachable', cause: 'network', message: SENT_A_PART };
  }
  if (status === 304) throw new TypeError('A 304 has no file. Pass the response that it confirms.');
  if (status < 300 || status >= 400) {
    return { result: resultOfStatus(status), cause: 'status', message };
  }
  return header('location') || !hasHeaders
    ? { result: 'unreachable', cause: 'stored-redirect', message: `${message}, a redirect` }
    : { result: 'unavailable', cause: 'bad-redirect', message: `${message} with no Location` };
}

function headerReader(headers: StoredResponse['headers']): HeaderReader {
  const pairs =
    headers && Symbol.iterator in headers ? [...headers] : Object.entries(headers ?? {});
  return (wanted) => pairs.find(([name]) => name.toLowerCase() === wanted)?.[1]?.toString();
}

function bytesOf(body: unknown): Uint8Array {
  if (typeof body === 'string') return new TextEncoder().encode(body);
  if (ArrayBuffer.isView(body))
    return new Uint8Array(body.buffer, body.byteOffset, body.byteLength);
  if (body instanceof ArrayBuffer) return new Uint8Array(body);
  throw new TypeError(
    "fromResponse needs the body of a 2xx, as a string or bytes. If it is empty, pass ''.",
  );
}

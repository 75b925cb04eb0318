import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { recognizeAcrossCopies } from '../../common/across-copies.ts';
import { messageOf } from '../../common/message-of.ts';

/** A request failed because of this machine or its proxy, so it says nothing about the site. */
export class LocalError extends Error {
  override readonly name = 'LocalError';
  readonly code = 'local-failure';

  constructor(problem: string, cause?: unknown) {
    super(`The request could not be made: ${problem}.`, { cause });
  }
}
recognizeAcrossCopies(LocalError, 'LocalError');

export const proxyFault = (proxy: URL, problem: string, cause?: unknown): LocalError =>
  new LocalError(`the proxy ${proxy.host} failed (${problem})`, cause);

const OUT_OF_FILES = /^E[MN]FILE$/;
const OUT_OF_RESOURCES =
  /^E(?:[MN]FILE|NOBUFS|NOMEM|BUSY|ADDRNOTAVAIL|ADDRINUSE|NETDOWN|AI_MEMORY)$/;
const RUNTIME_FAULT = /NOT_IMPLEMENTED|NOT_SUPPORTED|INVALID_ARG|ACCESS_DENIED/;

/** `undefined` if the site, or the way to it, may be the cause. */
export function asLocalError(error: unknown): LocalError | undefined {
  const { code, name, syscall } = Object(error) as NodeJS.ErrnoException;
  if (OUT_OF_FILES.test(code ?? '') || (syscall === 'getaddrinfo' && isOutOfFiles())) {
    return new LocalError('this process has too many open files', error);
  }
  // Whatever a site can cause has a code, but for a response that is not HTTP.
  const isLocal =
    typeof code === 'string'
      ? OUT_OF_RESOURCES.test(code) || RUNTIME_FAULT.test(code)
      : name !== 'HTTPParserError';
  return isLocal ? new LocalError(messageOf(error) || String(code), error) : undefined;
}

/** A resolver that cannot open its files or its socket may report that the name does not exist. */
function isOutOfFiles(): boolean {
  try {
    closeSync(openSync(devNull, 'r'));
    return false;
  } catch (error) {
    return OUT_OF_FILES.test((error as NodeJS.ErrnoException).code ?? '');
  }
}

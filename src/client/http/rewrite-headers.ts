import type { Dispatcher } from 'undici';

/** Repeated headers are still apart, and names are in lower case. */
export type HeaderLines = [name: string, value: string][];

function linesOf(raw: readonly (Buffer | string)[]): HeaderLines {
  const texts = raw.map((item) => item.toString('latin1'));
  return texts.flatMap((name, at) => (at % 2 ? [] : [[name.toLowerCase(), texts[at + 1] ?? '']]));
}

const rawOf = (lines: HeaderLines) => lines.flat().map((text) => Buffer.from(text, 'latin1'));

/**
 * Changes a response's headers before `fetch` sees them. Its callback depends on Node's version.
 * An interceptor would be simpler, but behind any, Node 20's `fetch` merges Set-Cookie headers.
 */
export function rewriteHeaders(
  handler: Dispatcher.DispatchHandler,
  change: (lines: HeaderLines) => HeaderLines,
): void {
  const { onHeaders, onResponseStart } = handler;
  if (onHeaders) {
    handler.onHeaders = function (status, raw, ...rest) {
      return onHeaders.call(this, status, rawOf(change(linesOf(raw))), ...rest);
    };
  }
  if (onResponseStart) {
    handler.onResponseStart = function (controller, status, headers, ...rest) {
      const lines = change(
        Object.entries(headers).flatMap(([name, values]) =>
          [values ?? []].flat().map((value): HeaderLines[number] => [name, value]),
        ),
      );
      const changed: Record<string, string | string[]> = Object.create(null);
      for (const [name, value] of lines) {
        changed[name] = name in changed ? [changed[name] ?? [], value].flat() : value;
      }
      if ('rawHeaders' in controller) Object.assign(controller, { rawHeaders: rawOf(lines) });
      return onResponseStart.call(this, controller, status, changed, ...rest);
    };
  }
}

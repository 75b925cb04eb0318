import type { LogFinding } from './messages.ts';

/** Its texts have one character for each byte that the client sent: a log's escapes are undone. */
export interface LoggedRequest {
  /** The virtual host, perhaps with a port. */
  readonly host: string | undefined;
  /** Whole seconds since 1970. */
  readonly time: number;
  /** A path or an absolute URL; `undefined` if the client asked for neither. */
  readonly target: string | undefined;
  /** Three digits, if the server logged any. */
  readonly status: string | undefined;
  readonly userAgent: string;
}

/**
 * One way in which servers write requests. It reads a line, given with one character for each byte
 * and perhaps a CR at its end, or says why it cannot.
 */
export type LogFormat = (line: string) => LoggedRequest | LogFinding;

export type LogFormats = readonly [LogFormat, ...LogFormat[]];

/**
 * Reads one file, in the first format that can read a line of it. Until there is one, the first of
 * `formats` says what is wrong with a line.
 */
export function formatChooser(formats: LogFormats): LogFormat {
  let chosen: LogFormat | undefined;
  return (line) => {
    chosen ??= formats.find((format) => !('code' in format(line)));
    return (chosen ?? formats[0])(line);
  };
}

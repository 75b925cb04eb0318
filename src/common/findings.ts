/** A job's words: for each code, a function from that finding's values to its sentence. */
type Messages = Record<string, (values: never) => string>;

type ValuesOf<Words extends (values: never) => string> = Parameters<Words>[0];

/** A result as data. Front ends go by `code` and `values`, and never take `message` apart. */
export type FindingOf<Table extends Messages> = {
  [Code in keyof Table]: {
    readonly code: Code;
    readonly values: ValuesOf<Table[Code]>;
    readonly message: string;
  };
}[keyof Table];

/**
 * Gives the function that makes a job's findings, worded from its table.
 *
 * @example
 * const finding = findingsFrom({ 'too-long': ({ limit }: { limit: number }) => `Over ${limit}.` });
 * finding('too-long', { limit: 5 }); // { code: 'too-long', values: { limit: 5 }, message: 'Over 5.' }
 */
export function findingsFrom<Table extends Messages>(table: Table) {
  return <Code extends keyof Table>(code: Code, ...[values]: Parameters<Table[Code]>) =>
    ({ code, values, message: table[code]?.(values as never) }) as FindingOf<Pick<Table, Code>>;
}

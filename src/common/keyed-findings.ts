import { type FindingOf, findingsFrom } from './findings.ts';

type Messages = Parameters<typeof findingsFrom>[0];

/** The way to a value in a user's YAML or JSON, such as `['rules', 1, 'disallow']`. */
export type Keys = readonly (string | number)[];

/** A finding about the value at `keys`. The message does not name that place. */
export type KeyedFinding<Table extends Messages> = FindingOf<Table> & { readonly keys: Keys };

export type CodeAndValues<Table extends Messages> = {
  [Code in keyof Table]: [code: Code, ...Parameters<Table[Code]>];
}[keyof Table];

export function keyedFindingsFrom<Table extends Messages>(table: Table) {
  const word = findingsFrom(table) as unknown as (...what: unknown[]) => FindingOf<Table>;
  return (keys: Keys, ...what: CodeAndValues<Table>): KeyedFinding<Table> => ({
    keys,
    ...word(...what),
  });
}

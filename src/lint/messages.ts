import { effectMessages } from './rules/effects/messages.ts';
import { fileMessages } from './rules/file/messages.ts';
import { groupMessages } from './rules/groups/messages.ts';
import { lineMessages } from './rules/lines/messages.ts';
import { patternMessages } from './rules/patterns/messages.ts';
import { recordMessages } from './rules/records/messages.ts';

/** A rule with one thing to say uses its own name as the code. Codes are stable. */
export const MESSAGES = {
  ...fileMessages,
  ...lineMessages,
  ...groupMessages,
  ...patternMessages,
  ...recordMessages,
  ...effectMessages,
};

export type Code = keyof typeof MESSAGES;

type ValuesField<Words> = Words extends (values: infer Values) => string
  ? Record<never, never> extends Values
    ? { readonly values?: Values & object }
    : { readonly values: Values }
  : never;

/** A code with the values that its message needs. Where it needs none, they may be left out. */
export type Coded = {
  [Each in Code]: { readonly code: Each } & ValuesField<(typeof MESSAGES)[Each]>;
}[Code];

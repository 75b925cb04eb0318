import { effectMessages } from './rules/effects/messages.ts';

/** A rule with one thing to say uses its own name as the code. Codes are stable. */
export const MESSAGES = {
  ...effectMessages,
};

export type Code = keyof typeof MESSAGES;

type ValuesField<Words> = Words extends (values: infer Values) => string
  ? Record<never, never> extends Values
    ? { readonly values?: Values }
    : { readonly values: Values }
  : never;

/** A code with the values that its message needs. Where it needs none, they may be left out. */
export type Coded<Codes extends Code = Code> = {
  [Each in Codes]: { readonly code: Each } & ValuesField<(typeof MESSAGES)[Each]>;
}[Codes];

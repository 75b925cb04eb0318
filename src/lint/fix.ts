import { utf8Encoder } from '../syntax/text.ts';
import type { LintOptions } from './context.ts';
import { findingsOf } from './lint.ts';
import { Draft, type SameKind } from './rewrite.ts';
import type { Fix } from './rule.ts';

export interface FixOptions extends LintOptions {
  /** Also applies the fixes that are meant to change verdicts. */
  readonly unsafe?: boolean | undefined;
}

interface AppliedFix {
  readonly rule: string;
  readonly title: string;
  /** In the file as it was when this fix was made, which may be after others. */
  readonly line: number;
  /** Whether it was proved to change nothing for any crawler. */
  readonly isSafe: boolean;
}

export interface FixResult<Output> {
  readonly output: Output;
  readonly applied: AppliedFix[];
}

type Offer = AppliedFix & Fix;

/** Applies the fixes that are proved to change nothing for any crawler, until none is left. */
export function fix<Input extends string | Uint8Array>(
  input: Input,
  { unsafe = false, ...options }: FixOptions = {},
): FixResult<SameKind<Input>> {
  const draft = new Draft(input, options);
  const applied: AppliedFix[] = [];
  while (draft.mayGoOn) {
    const taken = takeFixes(draft, unsafe);
    if (taken.length === 0) break;
    for (const { rule, title, line, isSafe } of taken) applied.push({ rule, title, line, isSafe });
  }
  return { output: draft.output, applied };
}

function takeFixes(draft: Draft<string | Uint8Array>, unsafe: boolean): Offer[] {
  const offers = findingsOf(draft.context).flatMap(({ rule, line, fix }) =>
    fix && (fix.isSafe || unsafe) ? [{ ...fix, rule, line }] : [],
  );
  if (draft.context.document.isUtf16) {
    const conversion = offers.find(({ rule }) => rule === 'utf-16');
    return conversion && convertToUtf8(draft) ? [conversion] : [];
  }
  if (draft.obstacle) return [];
  // Repairs go first, since a rule that is dead now may be needed once they are made.
  const repairs = draft.force(offers.filter(({ isSafe }) => !isSafe));
  return repairs.length > 0 ? repairs : draft.takeProved(offers, ({ rule }) => rule);
}

/** Converts the whole file, of which the document may be only a part. */
function convertToUtf8(draft: Draft<string | Uint8Array>): boolean {
  const encoding = draft.bytes[0] === 0xff ? 'utf-16le' : 'utf-16be';
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(draft.bytes);
  } catch {
    // What is not valid UTF-16 would be lost.
    return false;
  }
  draft.become(utf8Encoder.encode(text));
  return true;
}

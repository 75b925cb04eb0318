import { Budget } from '../analysis/budget.ts';
import { memoized } from '../common/memoized.ts';
import { sourceOf } from '../match/internal.ts';
import { parse, type Robots } from '../match/robots.ts';
import { Document, type KeyLine } from './document.ts';

/** How a site served the file. */
interface LintResponse {
  readonly status: number;
  readonly contentType?: string | undefined;
  /** The address that answered. */
  readonly url?: string | undefined;
  /** The addresses that redirected to it, in order. */
  readonly redirects?: readonly string[] | undefined;
}

export interface LintOptions {
  /** Where the file is served. */
  readonly url?: string | undefined;
  /** By name: `off` or `false` switches a rule off, and a severity replaces the rule's own. */
  readonly rules?:
    | Readonly<Record<string, boolean | 'off' | 'error' | 'warning' | 'info'>>
    | undefined;
  /** The site is meant to be closed to search engines, as a staging site is. */
  readonly expectClosed?: boolean | undefined;
  readonly response?: LintResponse | undefined;
}

// About half a second, so that no file keeps an editor waiting.
const PROOF_STEPS = 8_000_000;

/** All that a rule may look at. */
export class LintContext {
  readonly input: string | Uint8Array;
  readonly options: LintOptions;
  readonly robots: Robots;
  readonly document: Document;
  /** Shared by all rules. What they cannot prove within it, they do not report. */
  readonly budget = new Budget(PROOF_STEPS);
  readonly agentLines: KeyLine[] = [];
  /** Allow and Disallow. */
  readonly ruleLines: KeyLine[] = [];
  readonly recordLines: KeyLine[] = [];
  /** What `perFile` has worked out so far. */
  readonly facts = memoized((make: (context: LintContext) => unknown) => make(this));

  constructor(input: string | Uint8Array, options: LintOptions) {
    this.input = input;
    this.options = options;
    this.robots = parse(input, { url: options.url });
    this.document = new Document(sourceOf(this.robots));
    for (const line of this.document.lines) {
      if (line.kind === 'agent') this.agentLines.push(line);
      else if (line.kind === 'record') this.recordLines.push(line);
      else if ('key' in line) this.ruleLines.push(line);
    }
  }
}

/** Works something out once for each file, however many rules ask. */
export function perFile<Value>(make: (context: LintContext) => Value) {
  return (context: LintContext) => context.facts(make) as Value;
}

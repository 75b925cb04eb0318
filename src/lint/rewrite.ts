import { Budget } from '../analysis/budget.ts';
import { diffParsed } from '../analysis/diff.ts';
import { groupBy } from '../common/group-by.ts';
import { sourceOf } from '../match/internal.ts';
import { parse } from '../match/robots.ts';
import { FOREIGN_KIND_NAMES, foreignKindOf } from '../syntax/file-kind.ts';
import { otherContentOf } from '../syntax/other-content.ts';
import { textOf, utf8Encoder } from '../syntax/text.ts';
import { LintContext, type LintOptions } from './context.ts';
import { applyEdits } from './edits.ts';
import type { Edit } from './rule.ts';

/** Text for text, and bytes for bytes. */
export type SameKind<Input> = Input extends string ? string : Uint8Array;

/** Edits that are made together or not at all. */
export interface Step {
  readonly edits: readonly Edit[];
}

const MAX_PASSES = 30;

/** A file, and the steps taken on it so far. */
export class Draft<Input extends string | Uint8Array> {
  /** All of the file, and not only the part that crawlers read. */
  bytes: Uint8Array;
  context: LintContext;
  private readonly input: Input;
  private passes = 0;

  constructor(input: Input, options: LintOptions = {}) {
    this.input = input;
    this.context = new LintContext(input, options);
    this.bytes = typeof input === 'string' ? utf8Encoder.encode(input) : input;
  }

  get output(): SameKind<Input> {
    const { input, bytes } = this;
    if (this.passes === 0) return input as unknown as SameKind<Input>;
    return (typeof input === 'string' ? textOf(bytes, 0, bytes.length) : bytes) as SameKind<Input>;
  }

  /** False once so many passes are done that the steps must be undoing each other. */
  get mayGoOn(): boolean {
    return this.passes < MAX_PASSES;
  }

  /** What the file is, if its lines must not be edited. */
  get obstacle(): string | undefined {
    const { document, agentLines } = this.context;
    if (document.isUtf16) return 'UTF-16';
    const kind = foreignKindOf(this.bytes);
    if (kind) return FOREIGN_KIND_NAMES[kind];
    if (agentLines.length === 0 && this.bytes.includes(0)) return 'a binary file';
    // To crawlers, indentation means nothing, so the proof would let it be stripped from any text.
    return otherContentOf(sourceOf(this.context.robots));
  }

  become(bytes: Uint8Array): void {
    this.bytes = bytes;
    this.context = new LintContext(bytes, this.context.options);
    this.passes++;
  }

  /** One pass with no proof. Gives the steps that it took. */
  force<S extends Step>(steps: readonly S[]): S[] {
    return this.take(this.withoutOverlaps(steps).free);
  }

  /**
   * One pass that takes only what is proved to change nothing, and gives those steps. If they fail
   * together, each batch is tried alone, and then its halves, so that one bad step costs no others.
   */
  takeProved<S extends Step>(steps: readonly S[], batchOf: (step: S) => string = () => ''): S[] {
    const { options } = this.context;
    // Each proof starts from the last, so that it pays only for its own batch.
    let before = this.context.robots;
    const proofSteps = 2_000_000 + 30 * this.context.document.bytes.length;
    // Bounds the time of a pass, but is never so low that a large file's batches go untried.
    const allowance = Math.max(16, Math.min(400, 2_000_000 / this.context.document.bytes.length));
    let proofsLeft = allowance;
    let proved: S[] = [];
    let waiting = steps;
    // A step that overlaps a refused one gets its turn too.
    while (proved.length === 0 && waiting.length > 0 && proofsLeft > 0) {
      const { free, overlapping } = this.withoutOverlaps(waiting);
      waiting = overlapping;
      const queue = free.length > 0 ? [free] : [];
      for (const batch of queue) {
        if (proofsLeft <= 0) break;
        const tried = proved.concat(batch);
        const after = parse(this.edited(tried), { url: options.url });
        const budget = new Budget(proofSteps);
        const { outcome } = diffParsed(before, after, { budget, limit: 1 }).diff;
        proofsLeft -= outcome === 'unknown' ? allowance / 16 : 1;
        if (outcome === 'same') [proved, before] = [tried, after];
        else if (batch.length > 1) queue.push(...split(batch, batchOf));
      }
    }
    return this.take(proved);
  }

  private take<S extends Step>(steps: S[]): S[] {
    if (steps.length > 0) this.become(this.edited(steps));
    return steps;
  }

  private edited(steps: readonly Step[]): Uint8Array {
    return applyEdits(
      this.bytes,
      steps.flatMap(({ edits }) => edits),
    );
  }

  /** The earlier step wins. One that edits nothing is dropped. */
  private withoutOverlaps<S extends Step>(steps: readonly S[]) {
    const claimed = new Uint8Array(this.context.document.bytes.length + 1);
    // An insertion claims the byte after it, so that two never meet at one offset.
    const reachOf = ({ start, end }: Edit) => claimed.subarray(start, Math.max(end, start + 1));
    const free: S[] = [];
    const overlapping: S[] = [];
    for (const step of steps) {
      if (step.edits.length === 0) continue;
      const isFree = !step.edits.some((edit) => reachOf(edit).includes(1));
      if (isFree) for (const edit of step.edits) reachOf(edit).fill(1);
      (isFree ? free : overlapping).push(step);
    }
    return { free, overlapping };
  }
}

function split<S>(steps: S[], batchOf: (step: S) => string): S[][] {
  const batches = [...groupBy(steps, batchOf).values()];
  if (batches.length > 1) return batches;
  return [steps.slice(0, steps.length >> 1), steps.slice(steps.length >> 1)];
}

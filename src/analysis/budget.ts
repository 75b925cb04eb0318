/** A few seconds of work. Two patterns of ten wildcards each have 184,756 common instances. */
export const DEFAULT_STEPS = 20_000_000;

/** Reading and compiling one line of a file takes about as long as this many steps. */
export const STEPS_TO_COMPILE_LINE = 16;

/** Bounds the work of one or more proofs. What it cuts short is unknown, and never "same". */
export class Budget {
  private stepsLeft: number;

  constructor(steps = DEFAULT_STEPS) {
    this.stepsLeft = steps;
  }

  /** Whether there was enough left. */
  spend(steps: number): boolean {
    this.stepsLeft -= steps;
    return this.stepsLeft >= 0;
  }

  get isSpent(): boolean {
    return this.stepsLeft < 0;
  }
}

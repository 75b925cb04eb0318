import { END, headOf } from '../match/pattern.ts';
import { MAX_PATH_BYTES } from '../match/url.ts';
import type { Budget } from './budget.ts';

/*
 * An instance is a path in which a filler stands for any text at all. Only a wildcard can match the
 * filler, so a rule that matches an instance matches every URL of that shape. Hence a few instances
 * settle a question about all URLs. docs/proofs.md has the argument.
 */

export const FILLER = '\x01';

/** The pattern as something that must match a whole path, once for each way that a path can start. */
function shapesOf(pattern: string): string[] {
  const whole = pattern.endsWith(END) ? pattern.slice(0, -1) : `${pattern}*`;
  const shape = whole.replace(/\*{2,}/g, '*');
  if (!shape.startsWith('*')) return [shape];
  return shape[1] === '/' ? [`/${shape}`, shape.slice(1)] : [`/${shape}`];
}

/** The most general instances of one pattern. */
export function instancesOf(pattern: string): string[] {
  return shapesOf(pattern)
    .map((shape) => shape.replaceAll('*', FILLER))
    .filter(canOccur);
}

/** The most general instances of the URLs that two patterns both match, until the budget is spent. */
export function* commonInstances(a: string, b: string, budget: Budget): Generator<string> {
  budget.spend(a.length + b.length);
  for (const shapeOfA of shapesOf(a)) {
    for (const shapeOfB of shapesOf(b)) {
      if (canEndAlike(shapeOfA, shapeOfB)) yield* walkTogether(shapeOfA, shapeOfB, budget);
    }
  }
}

/** Whether some URL matches both patterns. It is false once the budget is spent. */
export function overlap(a: string, b: string, budget: Budget): boolean {
  const [headOfA, headOfB] = [headOf(a), headOf(b)];
  if (!headOfA.startsWith(headOfB) && !headOfB.startsWith(headOfA)) return false;
  return !commonInstances(a, b, budget).next().done;
}

/** Spares walking every interleaving of `/*a*b.pdf$` and `/*c*d.png$` only to fail at the end. */
function canEndAlike(a: string, b: string): boolean {
  const [endOfA, endOfB] = [a.slice(a.lastIndexOf('*') + 1), b.slice(b.lastIndexOf('*') + 1)];
  return endOfA.endsWith(endOfB) || endOfB.endsWith(endOfA);
}

/** A wildcard may end, or take the other's next character. Where two meet, a filler goes. */
function* walkTogether(a: string, b: string, budget: Budget): Generator<string> {
  const untried: [inA: number, inB: number, soFar: string][] = [[0, 0, '']];
  for (let next = untried.pop(); next; next = untried.pop()) {
    let [i, j, text] = next;
    while (budget.spend(1)) {
      const [ofA, ofB] = [a[i], b[j]];
      if (ofA === '*' && ofB === '*') {
        text += FILLER;
        // Either may end first, but a final one has no reason to.
        if (i + 1 < a.length && j + 1 < b.length) untried.push([i, j + 1, text]);
        if (i + 1 < a.length) i++;
        else j++;
      } else if (ofA === '*') {
        if (a[i + 1] === ofB) untried.push([i + 1, j, text]);
        if (ofB === undefined) break;
        text += ofB;
        j++;
      } else if (ofB === '*') {
        if (b[j + 1] === ofA) untried.push([i, j + 1, text]);
        if (ofA === undefined) break;
        text += ofA;
        i++;
      } else if (ofA === ofB && ofA !== undefined) {
        text += ofA;
        i++;
        j++;
      } else {
        if (ofA === ofB && canOccur(text)) yield text;
        break;
      }
    }
    if (budget.isSpent) return;
  }
}

/** False only if no URL, as crawlers send it, has this shape. */
function canOccur(instance: string): boolean {
  if (instance.length > MAX_PATH_BYTES) {
    if (instance.replaceAll(FILLER, '').length > MAX_PATH_BYTES) return false;
  }
  const mark = instance.indexOf('?');
  if (mark >= 0 && instance.includes("'", mark)) return false;
  // A filler may hold the `?`, so only what comes before the first is sure to be in the path.
  const filler = instance.indexOf(FILLER);
  const isWholePath = filler < 0 || (mark >= 0 && mark < filler);
  const path = isWholePath
    ? `${mark < 0 ? instance : instance.slice(0, mark)}/`
    : instance.slice(0, filler);
  return !/[\\^`{}]|\/(?:\.|%2E){1,2}\//.test(path);
}

import type { Place } from './config.ts';
import { refuse } from './findings.ts';

// No config is deeper, and an object that holds itself must not be followed for ever.
const MAX_DEPTH = 6;

/**
 * Throws for a Promise, a Map or the like, anywhere in a value. Having no keys, each would pass for
 * an empty object, and so give a file with no rules.
 */
export function checkPlainData(value: unknown, place: Place = [], depth = 0): void {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
  if ('then' in value && typeof value.then === 'function') refuse(place, 'promise');
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (!['Object', 'Array', 'Module'].includes(kind))
    refuse(place, 'wrong-type', { expected: 'plain objects, lists and text', found: kind });
  for (const [key, inner] of Object.entries(value)) {
    if (typeof inner !== 'object') continue;
    checkPlainData(inner, [...place, kind === 'Array' ? Number(key) : key], depth + 1);
  }
}

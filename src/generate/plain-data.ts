import { ConfigError } from './config.ts';

// No config is deeper, and an object that holds itself must not be followed for ever.
const MAX_DEPTH = 6;

/**
 * Throws for a Promise, a Map or the like, anywhere in a value. Having no keys, each would pass for
 * an empty object, and so give a file with no rules.
 */
export function checkPlainData(value: unknown, place = '', depth = 0): void {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
  if ('then' in value && typeof value.then === 'function') {
    throw new ConfigError(place, 'found a Promise; await it.');
  }
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (!['Object', 'Array', 'Module'].includes(kind)) {
    throw new ConfigError(place, `expected plain objects, lists and text, but found ${kind}.`);
  }
  for (const [key, inner] of Object.entries(value)) {
    if (typeof inner !== 'object') continue;
    const step = kind === 'Array' ? `[${key}]` : `${place && '.'}${key}`;
    checkPlainData(inner, place + step, depth + 1);
  }
}

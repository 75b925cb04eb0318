import { STAR } from '../syntax/ascii.ts';
import { asciiTable } from './escapes.ts';
import { END_CODE } from './pattern.ts';

/*
 * A path is plain if every dialect matches it just as it is written: it has no dot segment, and only
 * characters and escapes that nothing respells. A small automaton tells, while the path is copied.
 */
const IN_SEGMENT = 1;
const AFTER_SLASH = 2;
const AFTER_SLASH_AND_DOT = 3;
const AFTER_PERCENT = 4;
const AFTER_PERCENT_2 = 5;
const AFTER_PERCENT_3 = 6;
const AFTER_PERCENT_8_TO_F = 7;

/** Whatever has no step here leads to state 0, and nothing leads out of that. */
const STEPS: [from: number, characters: RegExp, to: number][] = [
  [IN_SEGMENT, /[\w!&()+,.:;=?@[\]~-]/, IN_SEGMENT],
  [IN_SEGMENT, /\//, AFTER_SLASH],
  [IN_SEGMENT, /%/, AFTER_PERCENT],
  [AFTER_SLASH, /[\w!&()+,:;=?@[\]~-]/, IN_SEGMENT],
  [AFTER_SLASH, /\//, AFTER_SLASH],
  [AFTER_SLASH, /%/, AFTER_PERCENT],
  [AFTER_SLASH, /\./, AFTER_SLASH_AND_DOT],
  [AFTER_SLASH_AND_DOT, /\w/, IN_SEGMENT],
  [AFTER_PERCENT, /2/, AFTER_PERCENT_2],
  [AFTER_PERCENT, /3/, AFTER_PERCENT_3],
  [AFTER_PERCENT, /[89A-F]/, AFTER_PERCENT_8_TO_F],
  [AFTER_PERCENT_2, /[\dA-CF]/, IN_SEGMENT],
  [AFTER_PERCENT_3, /[A-F]/, IN_SEGMENT],
  [AFTER_PERCENT_8_TO_F, /[\dA-F]/, IN_SEGMENT],
];

/** For each character, the next state from each of the eight states, in four bits apiece. */
const transitions = new Int32Array(128);
for (const [from, characters, to] of STEPS) {
  const isStep = asciiTable(characters);
  for (let code = 0; code < 128; code++) transitions[code]! |= (isStep[code]! * to) << (from * 4);
}

/** Stands for what no literal of a pattern can match: a `*` in the path, and all past its end. */
const UNMATCHABLE = 0x80;
const USUAL_LENGTH = 4096;
const usualBytes = new Uint8Array(USUAL_LENGTH + 2);

/** Gives whether the path is plain. */
function copyPath(url: string, start: number, bytes: Uint8Array): boolean {
  const length = url.length - start;
  let state = IN_SEGMENT;
  let allCodes = 0;
  for (let at = start; at < url.length; at++) {
    const code = url.charCodeAt(at);
    bytes[(at - start) | 0] = code;
    allCodes |= code;
    state = (transitions[code & 127]! >> (state << 2)) & 7;
  }
  bytes[length] = END_CODE;
  bytes[length + 1] = UNMATCHABLE;
  if (allCodes < 128 && (state === IN_SEGMENT || state === AFTER_SLASH)) return true;
  for (let at = 0; at < length; at++) if (bytes[at] === STAR) bytes[at] = UNMATCHABLE;
  return false;
}

/** A path as bytes, which is what an index compares. There is one, and each verdict overwrites it. */
class PathBytes {
  /** The path, then `END`. */
  bytes = usualBytes;
  length = 0;
  isPlain = false;
  #url = '';
  #start = -1;

  /** Takes the path from `start` to the end of `url`. */
  read(url: string, start: number): this {
    // Several crawlers are often asked about one path.
    if (start === this.#start && url === this.#url) return this;
    const length = url.length - start;
    // Two calls, since the copy is quicker where V8 knows the array.
    if (length <= USUAL_LENGTH) {
      this.bytes = usualBytes;
      this.isPlain = copyPath(url, start, usualBytes);
    } else {
      this.bytes = new Uint8Array(length + 2);
      this.isPlain = copyPath(url, start, this.bytes);
    }
    this.length = length;
    this.#url = url;
    this.#start = start;
    return this;
  }

  get text(): string {
    this.#url = this.#url.slice(this.#start);
    this.#start = 0;
    return this.#url;
  }
}

export type Path = PathBytes;

const thePath = new PathBytes();

/** The path that begins at `start` in `url`. It holds until the next call. */
export const pathAt = (url: string, start = 0): Path => thePath.read(url, start);

import { Source } from '../syntax/source.ts';
import { Readings } from './reading.ts';

// Reading a file again takes microseconds, but a program that goes back and forth between two
// files would do nothing else.
const MAX_REREADS = 2;

let latestFile: KeptFile | undefined;
let latestReadings: Readings | undefined;

/**
 * Holds a file in little memory. Its lines and groups take several times as much as its text, and a
 * crawler has no use for them once it has its policy. So only the latest file has them, and those
 * that keep being asked for them.
 */
export class KeptFile {
  readonly #text: string | undefined;
  #rereads = 0;
  #own: Readings | undefined;

  constructor(source: Source) {
    this.#text = source.wholeText;
    this.#use(new Readings(source), this.#text === undefined);
  }

  /** Do not keep it, nor count on the same object next time. */
  get readings(): Readings {
    if (this.#own) return this.#own;
    if (latestFile === this) return latestReadings!;
    return this.#use(new Readings(Source.of(this.#text!)), ++this.#rereads > MAX_REREADS);
  }

  /** From now on always the same object. */
  get lastingReadings(): Readings {
    this.#own = this.readings;
    return this.#own;
  }

  #use(readings: Readings, isOwn: boolean): Readings {
    if (isOwn) this.#own = readings;
    latestFile = this;
    latestReadings = readings;
    return readings;
  }
}

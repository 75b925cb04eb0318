import { detached } from '../common/detached.ts';

const MAX_HEADERS = 10_000;
const SLOTS = 4096;

interface Cached<Value> {
  readonly header: string;
  readonly value: Value;
}

/** Remembers what was worked out from each recent header. */
export class HeaderCache<Value> {
  private readonly all = new Map<string, Cached<Value>>();
  /** Tried first, by a few characters: hashing whole headers took an eighth of a replay's time. */
  private readonly slots = new Array<Cached<Value> | undefined>(SLOTS).fill(undefined);
  private readonly workOut: (header: string) => Value;

  constructor(workOut: (header: string) => Value) {
    this.workOut = workOut;
  }

  get(header: string): Value {
    const { length } = header;
    const sample = header.charCodeAt(length >> 1) * 31 + header.charCodeAt((length * 3) >> 2);
    const slot = (length * 961 + sample) & (SLOTS - 1);
    let cached = this.slots[slot];
    if (cached === undefined || cached.header !== header) {
      cached = this.all.get(header) ?? this.add(detached(header));
      this.slots[slot] = cached;
    }
    return cached.value;
  }

  private add(header: string): Cached<Value> {
    if (this.all.size >= MAX_HEADERS) this.all.clear();
    const cached = { header, value: this.workOut(header) };
    this.all.set(header, cached);
    return cached;
  }
}

import { PackedNumbers, PackedTexts } from './packed.ts';

/** Their numbers take one byte. */
const MAX_STARTS = 256;

/**
 * A compact set that numbers distinct texts from 0, and keeps each as it was first written. It is a
 * hash table with open addressing, which compares the keys themselves when two hashes are equal.
 */
export class DistinctTexts {
  size = 0;
  /** A text's number plus 1, or 0 in a free slot. At most half are taken. */
  private slots = new Int32Array(1024);
  /** Random, so that no list can be made whose texts all fall in one slot. */
  private readonly seed = Math.floor(Math.random() * 2 ** 31);
  private readonly hashes = new PackedNumbers(Int32Array);
  private readonly texts = new PackedTexts();
  private readonly addresses = new PackedNumbers(Uint32Array);
  private readonly starts = [''];
  private readonly startNumbers = new PackedNumbers(Uint8Array);
  private readonly keyOf: (text: string) => string;

  /** Two texts are the same if their keys are. */
  constructor(keyOf = (text: string) => text) {
    this.keyOf = keyOf;
  }

  /** Whether the text is new. */
  add(text: string): boolean {
    const { size } = this;
    return this.numberOf(text, this.keyOf(text)) === size;
  }

  /** Adds the text if it is new. `start` is one of a few with which most texts begin, and is kept once. */
  numberOf(text: string, key: string, start = ''): number {
    const hash = this.hashOf(key);
    const slot = this.slotOf(key, hash);
    const taken = this.slots[slot];
    if (taken) return taken - 1;
    const id = this.size++;
    this.slots[slot] = id + 1;
    this.hashes.set(id, hash);
    this.keep(id, text, start);
    if (this.size * 2 > this.slots.length) this.grow();
    return id;
  }

  /** The number of the text with this key, if there is one. */
  find(key: string): number | undefined {
    const taken = this.slots[this.slotOf(key, this.hashOf(key))];
    return taken ? taken - 1 : undefined;
  }

  at(id: number): string {
    return this.starts[this.startNumbers.at(id)] + this.texts.at(this.addresses.at(id));
  }

  /** The slot that has the key, or else the free one where it belongs. */
  private slotOf(key: string, hash: number): number {
    const mask = this.slots.length - 1;
    let slot = hash & mask;
    for (let taken = this.slots[slot]; taken; taken = this.slots[slot]) {
      const id = taken - 1;
      if (this.hashes.at(id) === hash && this.keyOf(this.at(id)) === key) break;
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private keep(id: number, text: string, usualStart: string): void {
    const start =
      text.indexOf(usualStart) === 0 && this.starts.length < MAX_STARTS ? usualStart : '';
    if (!this.starts.includes(start)) this.starts.push(start);
    this.startNumbers.set(id, this.starts.indexOf(start));
    this.addresses.set(id, this.texts.add(text.slice(start.length)));
  }

  private hashOf(key: string): number {
    let hash = this.seed;
    for (let i = 0; i < key.length; i++) {
      hash = Math.imul(hash ^ key.charCodeAt(i), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  private grow(): void {
    this.slots = new Int32Array(this.slots.length * 2);
    const mask = this.slots.length - 1;
    for (let id = 0; id < this.size; id++) {
      let slot = this.hashes.at(id) & mask;
      while (this.slots[slot]) slot = (slot + 1) & mask;
      this.slots[slot] = id + 1;
    }
  }
}

// Lists of ids that are stored as edits to one another. Versions.java writes them.

/** Every so many links of a chain are kept, so that no list is far from a known one. */
const CHECKPOINT = 32;
const CACHED_IDS = 24_000_000;

export class Versions {
  /** @type {number[]} Where each version starts in `numbers`. */
  #starts = [];
  /** @type {number[]} */
  lengths = [];
  /** @type {Map<number, Int32Array>} */
  #cache = new Map();
  #cached = 0;
  #numbers;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const numbers = varints(bytes);
    this.#numbers = numbers;
    let id = 0;
    for (let at = 0; at < numbers.length; ) {
      const base = numbers[at] ? this.#starts.length - numbers[at] : -1;
      this.#starts.push(at);
      numbers[at++] = base;
      let length = base < 0 ? 0 : this.lengths[base];
      for (let edits = numbers[at++]; edits > 0; edits--) {
        const inserted = numbers[at + 2];
        length += inserted - numbers[at + 1];
        at += 3;
        for (const end = at + inserted; at < end; at++) {
          id += signed(numbers[at]);
          numbers[at] = id;
        }
      }
      this.lengths.push(length);
    }
  }

  /** @param {number} version */
  base(version) {
    return this.#numbers[this.#starts[version]];
  }

  /** @param {number} version */
  get(version) {
    const chain = [];
    let known = version;
    for (; known >= 0 && !this.#cache.has(known); known = this.base(known)) chain.push(known);
    let ids = this.#cache.get(known) ?? new Int32Array(0);
    if (this.#cached > CACHED_IDS && chain.length) {
      this.#cache.clear();
      this.#cached = 0;
    }
    // Two scratch lists take turns, since most links are needed only to reach the next.
    const longest = chain.reduce((most, link) => Math.max(most, this.lengths[link]), 0);
    const scratch = chain.length > 1 ? [new Int32Array(longest), new Int32Array(longest)] : [];
    for (let i = chain.length - 1; i >= 0; i--) {
      const keep = i % CHECKPOINT === 0;
      const next = keep ? new Int32Array(this.lengths[chain[i]]) : scratch[i % 2];
      this.#apply(chain[i], ids, next);
      ids = next;
      if (keep) {
        this.#cache.set(chain[i], ids);
        this.#cached += ids.length + CHECKPOINT;
      }
    }
    return ids;
  }

  /** @param {number} version @param {Int32Array} base @param {Int32Array} into */
  #apply(version, base, into) {
    const numbers = this.#numbers;
    let at = this.#starts[version] + 1;
    let read = 0;
    let written = 0;
    for (let edits = numbers[at++]; edits > 0; edits--) {
      for (let kept = numbers[at++]; kept > 0; kept--) into[written++] = base[read++];
      read += numbers[at++];
      for (let inserted = numbers[at++]; inserted > 0; inserted--) into[written++] = numbers[at++];
    }
    for (const end = this.lengths[version]; written < end; ) into[written++] = base[read++];
  }
}

/** @param {number} number One that was stored with its sign in the lowest bit. */
export const signed = (number) => (number >>> 1) ^ -(number & 1);

/** Reads rows, of which each is stored as steps from the last. @param {Uint8Array} bytes @param {number} columns */
export function summed(bytes, columns) {
  const numbers = varints(bytes);
  numbers.forEach((step, at) => {
    numbers[at] = signed(step) + (at < columns ? 0 : numbers[at - columns]);
  });
  return numbers;
}

/** @param {Uint8Array} bytes */
export function varints(bytes) {
  const numbers = new Int32Array(bytes.length);
  let count = 0;
  for (let i = 0; i < bytes.length; ) {
    let value = bytes[i] & 0x7f;
    for (let shift = 7; bytes[i++] >= 0x80; shift += 7) value |= (bytes[i] & 0x7f) << shift;
    numbers[count++] = value;
  }
  return numbers.subarray(0, count);
}

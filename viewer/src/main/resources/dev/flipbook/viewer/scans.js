// What its language says of each line: what to compare, and which names it mentions. Scans.java
// writes it.

import { signed, varints } from "./versions.js";

/**
 * A text as a renaming sees it, like the library's Tokens. Names are numbered from 0.
 * @typedef {object} Tokens
 * @property {string[]} shapes For each line, all but the names that can be renamed.
 * @property {number[][]} mentions For each line, those names.
 * @property {Name[]} names
 */

/**
 * @typedef {object} Name
 * @property {number} spelling
 * @property {number} depth
 * @property {number} definition The line that defines it, or else the first that mentions it.
 * @property {boolean} [defined]
 * @property {boolean} [renamable]
 * @property {boolean} [gone] Whether its scope has ended.
 */

const [DEFINES, INTRODUCES, USES, LEAVE, REFERENCE, UNORDERED, KINDS] = [0, 1, 2, 4, 5, 6, 8];

export class Scans {
  /** @type {number[]} Where each line starts in `numbers`. */
  #starts = [];
  #numbers;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const numbers = varints(bytes);
    this.#numbers = numbers;
    let [steady, reference] = [0, 0];
    for (let at = 0; at < numbers.length; at += 3 + numbers[at + 2]) {
      this.#starts.push(at);
      steady += signed(numbers[at]);
      numbers[at] = steady;
      for (const mark of this.#marks(this.#starts.length - 1, REFERENCE)) {
        reference += signed(Math.floor(numbers[mark] / KINDS));
        numbers[mark] = KINDS * reference + REFERENCE;
      }
    }
  }

  /** Returns the ids of the numbers, such as `!7`, that `steady` leaves out. @param {number} id */
  references(id) {
    return this.#marks(id, REFERENCE).map((mark) => Math.floor(this.#numbers[mark] / KINDS));
  }

  /** Returns whether a line means the same wherever it stands. @param {number} id */
  isUnordered(id) {
    return this.#marks(id, UNORDERED).length > 0;
  }

  /** Returns where a line's marks of one kind are. @param {number} id @param {number} kind */
  #marks(id, kind) {
    const numbers = this.#numbers;
    const found = [];
    for (let at = this.#starts[id] + 3, end = at + numbers[at - 1]; at < end; ) {
      if (numbers[at] % KINDS === kind) found.push(at);
      at += numbers[at] % KINDS < LEAVE ? 2 : 1;
    }
    return found;
  }

  /** Returns what an exact comparison sees of a line, or -1 for nothing. @param {number} id */
  steady(id) {
    return this.#numbers[this.#starts[id]];
  }

  /** @param {number} id */
  isDecoration(id) {
    return this.#numbers[this.#starts[id] + 1] % 2 === 1;
  }

  /** @param {Int32Array} lines @param {Int32Array} units @returns {Tokens} */
  tokens(lines, units) {
    const { mentions, names } = this.#bind(lines, units);
    const shapes = mentions.map((own, line) =>
      own.reduce(
        (shape, id, k) => (names[id].renamable ? shape : `${shape} ${k}=${names[id].spelling}`),
        `${this.#numbers[this.#starts[lines[line]] + 1] >> 1}`,
      ),
    );
    const renamable = mentions.map((own) => own.filter((id) => names[id].renamable));
    return { shapes, mentions: renamable, names };
  }

  /** Finds the name that each mention means. @param {Int32Array} lines @param {Int32Array} units */
  #bind(lines, units) {
    const numbers = this.#numbers;
    /** @type {Name[]} */
    const names = [];
    /** @type {Name[]} */
    const scoped = [];
    /** @type {Map<string, number>} */
    const bindings = new Map();
    const mentions = Array.from(lines, (id, line) => {
      const own = [];
      for (let at = this.#starts[id] + 3, end = at + numbers[at - 1]; at < end; ) {
        const [kind, depth] = [numbers[at] % KINDS, Math.floor(numbers[at++] / KINDS)];
        if (kind > LEAVE) continue;
        if (kind === LEAVE) {
          const kept = scoped.findLastIndex((name) => name.depth <= depth) + 1;
          for (const name of scoped.splice(kept)) name.gone = true;
          continue;
        }
        const spelling = numbers[at++];
        const key = `${units[line]} ${spelling}`;
        const known = bindings.get(key);
        const fresh = known === undefined || names[known].gone;
        const number = fresh ? names.push({ spelling, depth, definition: line }) - 1 : known;
        const name = names[number];
        bindings.set(key, number);
        if (fresh && depth > 0) scoped.push(name);
        if (!name.defined && (kind === DEFINES || (fresh && kind === INTRODUCES))) {
          Object.assign(name, { defined: true, definition: line });
        }
        name.renamable ||= name.defined || kind === USES;
        own.push(number);
      }
      return own;
    });
    return { mentions, names };
  }
}

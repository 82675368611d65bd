// A list of ids for each piece that has one. PieceLists.java writes them.

import { summed, Versions } from "./versions.js";

export class PieceLists {
  #lists;
  #index;

  /** @param {Record<string, Uint8Array>} parts @param {string} name */
  constructor(parts, name) {
    this.#lists = new Versions(parts[`${name}Lists`]);
    this.#index = summed(parts[`${name}Index`], 1);
  }

  /** @param {number} piece */
  length(piece) {
    return this.#lists.lengths[this.#index[piece]] ?? 0;
  }

  /** @param {number} piece */
  get(piece) {
    return this.#index[piece] >= 0 ? this.#lists.get(this.#index[piece]) : null;
  }

  /** Returns an id for each line of a side, or 0. @param {import("./comparison.js").Side} side */
  ofLines({ lines, pieces, starts }) {
    const ids = new Int32Array(lines.length);
    for (const [i, piece] of pieces.entries()) ids.set(this.get(piece) ?? [], starts[i]);
    return ids;
  }
}

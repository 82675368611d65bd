// The blocks of each piece, as the library found them. Graphs.java writes them.

import { parseJsonLines } from "./parts.js";
import { PieceLists } from "./piece-lists.js";
import { signed, varints } from "./versions.js";

/**
 * @typedef {object} Block
 * @property {number} identity It lasts from step to step.
 * @property {string} name
 * @property {number} from Its first line in its piece.
 * @property {number} to
 * @property {number} exit
 * @property {boolean} hidesEdges Whether an exception may leave it by an edge that is not known.
 * @property {number[]} successors Indices among the blocks of its piece.
 */

/** What is known of the ways out of a block. */
export const [CONDITION, GUESSED] = [1, 2];
const HIDES_EDGES = 4;

const [IDENTITY, GAP, LENGTH, EXIT, NAME, NAME_LENGTH, WAYS, MEMBERS] = [0, 1, 2, 3, 4, 5, 6, 7];

export class Graphs {
  /** @type {number[]} Where each block starts in `table`. */
  #starts = [];
  #table;
  #lists;
  /** @type {string[]} */
  #names;
  #run;

  /** @param {import("./model.js").Run} run */
  constructor(run) {
    this.#run = run;
    this.#table = varints(run.parts.blocks).map(signed);
    for (let at = 0; at < this.#table.length; at += MEMBERS + this.#table[at + WAYS]) {
      this.#starts.push(at);
    }
    this.#lists = new PieceLists(run.parts, "block");
    this.#names = parseJsonLines(run.parts.blockNames);
  }

  /** @param {number} piece */
  has(piece) {
    return this.#lists.length(piece) > 0;
  }

  /** Returns null if the library can't tell a piece's blocks. @param {number} piece @returns {Block[] | null} */
  blocksOf(piece) {
    const ids = this.#lists.get(piece);
    if (!ids) return null;
    const lines = this.#run.pieces.get(piece);
    const rows = Array.from(ids, (id) => this.#table.subarray(this.#starts[id]));
    const indices = new Map(rows.map((row, index) => [row[IDENTITY], index]));
    let to = 0;
    return rows.map((row) => {
      const from = to + row[GAP];
      to = from + row[LENGTH];
      const name = row[NAME_LENGTH]
        ? this.#run.line(lines[from]).slice(row[NAME], row[NAME] + row[NAME_LENGTH])
        : this.#names[row[NAME]];
      const successors = Array.from(
        row.subarray(MEMBERS, MEMBERS + row[WAYS]),
        (step) => indices.get(row[IDENTITY] + step) ?? 0,
      );
      return {
        identity: row[IDENTITY],
        name: name || "entry",
        from,
        to,
        exit: row[EXIT] % HIDES_EDGES,
        hidesEdges: row[EXIT] >= HIDES_EDGES,
        successors,
      };
    });
  }

  /**
   * Returns the name of the block that holds a line of a side, or "".
   * @param {import("./comparison.js").Side} side @param {number} index
   */
  nameAt({ pieces, starts }, index) {
    const at = starts.findLastIndex((start) => start <= index);
    const line = index - starts[at];
    return this.blocksOf(pieces[at])?.find(({ from, to }) => from <= line && line < to)?.name ?? "";
  }
}

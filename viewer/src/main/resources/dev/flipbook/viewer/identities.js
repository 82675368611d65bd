// Compares the texts of any two steps. The library has said of every line which line it is and what
// it says, in Identities.java, so the page only has to look those up.

import { flatten, none } from "./comparison.js";
import { DEFINITIONS, UNSTEADY_NAMES } from "./model.js";
import { PieceLists } from "./piece-lists.js";
import { summed } from "./versions.js";

/** @typedef {import("./comparison.js").Comparison} Comparison */
/** @typedef {import("./comparison.js").Side} Side */

const [IDENTITY, KEY, EPOCH, FLAGS, RESOLVED_KEY, RESOLVED_TEXT, COLUMNS] = [0, 1, 2, 3, 4, 5, 6];
const [DECORATION, UNORDERED] = [1, 2];

export class Identities {
  /** @type {WeakMap<Side, Int32Array>} */
  #known = new WeakMap();
  #run;
  #table;
  #lists;

  /** @param {import("./model.js").Run} run */
  constructor(run) {
    this.#run = run;
    this.#table = summed(run.parts.states, COLUMNS);
    this.#lists = new PieceLists(run.parts, "state");
  }

  /** Returns the state of each line. @param {Side} side */
  statesOf(side) {
    const states = this.#known.get(side) ?? this.#lists.ofLines(side);
    this.#known.set(side, states);
    return states;
  }

  /** @param {number} state */
  identity(state) {
    return this.#table[COLUMNS * state + IDENTITY];
  }

  /** @param {Side} side @param {number} index */
  ofLine(side, index) {
    return this.identity(this.statesOf(side)[index]);
  }

  /** Returns the index of the line that has an identity, or -1. @param {Side} side @param {number} identity */
  find(side, identity) {
    return this.statesOf(side).findIndex((state) => this.identity(state) === identity);
  }

  /**
   * Returns for each new line the old one that it is and equals, wherever that stands, and the lines
   * of each side that are no change whatever becomes of them.
   * @param {Side} old @param {Side} now @param {boolean} exact
   */
  match(old, now, exact) {
    const [a, b] = [this.#read(old), this.#read(now)];
    const renames =
      !exact ||
      [...old.pieces, ...now.pieces].some((piece) => this.#run.has(piece, UNSTEADY_NAMES));
    /** @type {(i: number, j: number, asPrinted: boolean) => boolean} */
    const areSame = (i, j, asPrinted) => {
      const agree = (/** @type {number} */ column) => a.at(i, column) === b.at(j, column);
      return (
        agree(EPOCH) &&
        (!renames || agree(KEY)) &&
        (!asPrinted || a.steady(i) === b.steady(j)) &&
        (!(a.defined[i] && b.defined[j]) || agree(renames ? RESOLVED_KEY : RESOLVED_TEXT))
      );
    };

    /** @type {Map<number, number[]>} A text may hold one piece twice, such as a blank line. */
    const places = new Map();
    for (let i = old.lines.length - 1; i >= 0; i--) {
      const own = places.get(a.at(i, IDENTITY));
      if (own) own.push(i);
      else places.set(a.at(i, IDENTITY), [i]);
    }
    const equals = now.lines.map((_, j) => {
      const i = places.get(b.at(j, IDENTITY))?.pop() ?? -1;
      return i >= 0 && areSame(i, j, !renames) ? i : -1;
    });
    const [oldSkipped, newSkipped] = [a, b].map(({ defined, at, steady }) =>
      defined.map((_, line) => Number(renames ? at(line, FLAGS) & DECORATION : steady(line) < 0)),
    );
    equals.forEach((i, j) => {
      if (i >= 0 && b.at(j, FLAGS) & UNORDERED) oldSkipped[i] = newSkipped[j] = 1;
    });
    return { equals, areSame, oldSkipped, newSkipped };
  }

  /** @param {Int32Array} before @param {Int32Array} after @param {boolean} exact @returns {Comparison} */
  compare(before, after, exact) {
    const [old, now] = [flatten(this.#run, before), flatten(this.#run, after)];
    const { equals, areSame, oldSkipped, newSkipped } = this.match(old, now, exact);
    const partners = inOrder(equals);
    /** @type {Comparison["edits"]} */
    const edits = [];
    for (let { from, to, newFrom, newTo } of gapsOf(partners, old.lines.length)) {
      // A line may have been deleted, and made again as it was.
      while (from < to && newFrom < newTo && areSame(from, newFrom, true))
        partners[newFrom++] = from++;
      while (from < to && newFrom < newTo && areSame(to - 1, newTo - 1, true))
        partners[--newTo] = --to;
      while (from < to || newFrom < newTo) {
        const edit = { from, to: from, newFrom, newTo: newFrom };
        while (edit.to < to && !oldSkipped[edit.to]) edit.to++;
        while (edit.newTo < newTo && !newSkipped[edit.newTo]) edit.newTo++;
        if (edit.to > from || edit.newTo > newFrom) edits.push(edit);
        [from, newFrom] = [Math.min(to, edit.to + 1), Math.min(newTo, edit.newTo + 1)];
      }
    }
    return { old, now, edits, partners };
  }

  /** @param {Side} side */
  #read(side) {
    const states = this.statesOf(side);
    const spans = this.#run.spans();
    const defined = new Uint8Array(states.length);
    side.pieces.forEach((piece, i) => {
      if (this.#run.has(piece, DEFINITIONS)) defined.fill(1, side.starts[i], side.starts[i + 1]);
    });
    /** @type {(line: number, column: number) => number} */
    const at = (line, column) => this.#table[COLUMNS * states[line] + column];
    return { defined, at, steady: (/** @type {number} */ line) => spans.steady(side.lines[line]) };
  }
}

/**
 * Keeps as many partners as can be drawn without crossing. The others have moved.
 * @param {Int32Array} partners For each line of one side, its line on the other, or -1.
 */
export function inOrder(partners) {
  /** @type {number[]} For each length, the line that ends a run of it with the lowest partner. */
  const ends = [];
  const previous = none(partners.length);
  partners.forEach((partner, line) => {
    if (partner < 0) return;
    let low = 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (partners[ends[middle]] < partner) low = middle + 1;
      else high = middle;
    }
    ends[low] = line;
    previous[line] = low ? ends[low - 1] : -1;
  });
  const kept = none(partners.length);
  for (let line = ends.at(-1) ?? -1; line >= 0; line = previous[line]) kept[line] = partners[line];
  return kept;
}

/** Returns the stretches between the partners. @param {Int32Array} partners @param {number} oldLength */
export function gapsOf(partners, oldLength) {
  const gaps = [];
  for (let [from, newFrom, newTo] = [0, 0, 0]; newTo <= partners.length; newTo++) {
    const to = partners[newTo] ?? oldLength;
    if (to < 0) continue;
    if (from < to || newFrom < newTo) gaps.push({ from, to, newFrom, newTo });
    [from, newFrom] = [to + 1, newTo + 1];
  }
  return gaps;
}

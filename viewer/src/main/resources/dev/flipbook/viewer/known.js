// The whole IR after each step, as the library pieced it together, and the units of it that are
// out of date. KnownTexts.java writes it, and the library's KnownIr explains it.

import { parseJsonLines } from "./parts.js";
import { outerOf } from "./paths.js";
import { summed, Versions } from "./versions.js";

/** @typedef {import("./model.js").Step} Step */
/** @typedef {((unit: string) => boolean) | null} Scope Null stands for the whole IR. */

const [TEXT, OUTDATED, CHAIN, COLUMNS] = [0, 1, 2, 3];

export class Known {
  #run;
  #index;
  #outdated;
  /** @type {string[]} */
  #names;

  /** @param {import("./model.js").Run} run */
  constructor(run) {
    this.#run = run;
    this.#index = summed(run.parts.known, COLUMNS);
    this.#outdated = new Versions(run.parts.outdated);
    this.#names = parseJsonLines(run.parts.outdatedUnits);
  }

  /** Returns the last text of each unit in a scope. @param {Step} step @param {Scope} scope */
  piecesAfter(step, scope) {
    const pieces = this.#run.texts.get(this.#at(step, TEXT));
    return scope ? pieces.filter((own) => this.#unitOf(own) && scope(this.#unitOf(own))) : pieces;
  }

  /** Returns those pieces, unless some are out of date. @param {Step} step @param {Scope} scope */
  textAfter(step, scope) {
    const pieces = this.piecesAfter(step, scope);
    return [...this.#outdatedAfter(step).keys()].some(this.#isShownIn(pieces)) ? null : pieces;
  }

  /** Returns the text after a step, or -1 if some of it is out of date. @param {Step} step */
  upToDateText(step) {
    return this.textAfter(step, null) ? this.#at(step, TEXT) : -1;
  }

  /**
   * Returns the position of a step whose unseen work keeps two steps from being compared, or -1.
   * A unit that is out of date in the same way after both has not changed between them.
   * @param {Step[]} ends @param {Scope} scope
   */
  obstacleBetween(ends, scope) {
    const [first, second] = ends.map((end) => this.#outdatedAfter(end));
    const sides = ends.map((end) => this.piecesAfter(end, scope));
    const tests = sides.map((pieces) => this.#isShownIn(pieces));
    const nothingShown = sides.every((pieces) => !pieces.length);
    const unknown = [...second, ...first].find(
      ([unit]) =>
        first.get(unit) !== second.get(unit) &&
        (nothingShown || tests.some((isShown) => isShown(unit))),
    );
    return unknown?.[1] ?? -1;
  }

  /**
   * Returns whether each step from one to another was given what the one before it left.
   * @param {Step} first @param {Step} second
   */
  leadsTo(first, second) {
    return this.#at(first, CHAIN) === this.#at(second, CHAIN);
  }

  /** @param {Step} step @param {number} column */
  #at(step, column) {
    return this.#index[COLUMNS * (step.position + 1) + column];
  }

  /** @param {number} piece */
  #unitOf(piece) {
    return this.#run.about.paths[this.#run.unitOf(piece)];
  }

  /** Returns by unit the position of the latest step whose work it may lack. @param {Step} step */
  #outdatedAfter(step) {
    const pairs = this.#outdated.get(this.#at(step, OUTDATED));
    /** @type {Map<string, number>} */
    const found = new Map();
    for (let at = 0; at < pairs.length; at += 2) found.set(this.#names[pairs[at]], pairs[at + 1]);
    return found;
  }

  /** Returns a test of whether a unit may have lines among these. @param {Int32Array} pieces */
  #isShownIn(pieces) {
    const shown = new Set(Array.from(pieces, (piece) => this.#unitOf(piece)));
    /** @type {(unit: string) => boolean} */
    const isShown = (unit) => shown.has(unit) || (outerOf(unit) !== "" && isShown(outerOf(unit)));
    return shown.size === 1 && shown.has("") ? () => true : isShown;
  }
}

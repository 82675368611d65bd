// Which added line took a removed one's place, and where they differ. Marks.java writes it.

import { none } from "./comparison.js";
import { inOrder } from "./identities.js";
import { isName } from "./spans.js";
import { signed, varints } from "./versions.js";

/** @typedef {import("./comparison.js").Comparison} Comparison */

export class Marks {
  /** @type {Map<number, {state: number, old: number, now: number}[]>} By the new line's state. */
  #twins = new Map();
  #numbers;
  #run;

  /** @param {import("./model.js").Run} run */
  constructor(run) {
    const numbers = varints(run.parts.marks);
    for (let [old, state, newState] = [0, 0, 0]; old < numbers.length; ) {
      const now = old + 3 + numbers[old + 2];
      state += signed(numbers[old]);
      newState += signed(numbers[now]);
      const twins = this.#twins.get(newState) ?? [];
      twins.push({ state, old, now });
      this.#twins.set(newState, twins);
      old = now + 3 + numbers[now + 2];
    }
    this.#numbers = numbers;
    this.#run = run;
  }

  /**
   * Puts each removed line beside the added line that it became, and the rest side by side.
   * @param {Comparison} comparison @param {import("./comparison.js").Edit} edit
   */
  pairLines({ old, now }, { from, to, newFrom, newTo }) {
    const partners = none(newTo - newFrom);
    if (from < to && newFrom < newTo) {
      const identities = this.#run.identities();
      const [before, after] = [old, now].map((side) => identities.statesOf(side));
      const places = new Map();
      for (let i = from; i < to; i++) places.set(identities.identity(before[i]), i);
      after.subarray(newFrom, newTo).forEach((own, j) => {
        partners[j] =
          [own, ...(this.#twins.get(own) ?? []).map(({ state }) => state)]
            .map((state) => places.get(identities.identity(state)))
            .find((place) => place !== undefined) ?? -1;
      });
    }
    const known = [...inOrder(partners)].flatMap((i, j) => (i < 0 ? [] : [[i, newFrom + j]]));
    const paired = [];
    let [i, j] = [from, newFrom];
    for (const [nextI, nextJ] of [...known, [to, newTo]]) {
      while (i < nextI || j < nextJ) paired.push([i < nextI ? i++ : -1, j < nextJ ? j++ : -1]);
      if (i < to) paired.push([i++, j++]);
    }
    return paired;
  }

  /**
   * Returns the stretches in which a line differs from its twin, if one step made the change.
   * @param {Comparison} comparison @param {import("./comparison.js").Which} which
   * @param {number} index @param {number} twin
   */
  within({ old, now }, which, index, twin) {
    const identities = this.#run.identities();
    const [i, j] = which === "old" ? [index, twin] : [twin, index];
    const found = this.#twins
      .get(identities.statesOf(now)[j])
      ?.find(({ state }) => state === identities.statesOf(old)[i]);
    if (!found) return [];
    const id = which === "old" ? old.lines[i] : now.lines[j];
    const names = this.#run.spans().of(id).filter(isName);
    const indexOf = (/** @type {number} */ place) =>
      names.reduce((at, { from, to }) => (from < at ? at + to - from - 1 : at), place);
    const at = found[which];
    // More than its names may have been printed differently since that step.
    if (indexOf(this.#numbers[at + 1]) !== this.#run.width(id)) return [];
    return Array.from({ length: this.#numbers[at + 2] / 2 }, (_, k) =>
      [3, 4].map((end) => indexOf(this.#numbers[at + end + 2 * k])),
    );
  }
}

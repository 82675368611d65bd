// The library's blame: the step that last really changed each line. Origins.java writes it.

import { label } from "./model.js";
import { Versions, varints } from "./versions.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./model.js").Step} Step */
/** @typedef {{text: string, step: Step | undefined}} Origin */

/** @typedef {(index: number) => Origin | null} Blamer Gives the origin of a line of one side. */
/** @typedef {{old?: Blamer, now: Blamer}} Blamers The old side has one if it is another run's. */

export class Blame {
  /** @type {Map<string, {position: number, list: number}[]>} By run, content and order. */
  #entries = new Map();
  /** @type {(Step | undefined)[][]} For each recorded run, the listed step of each position. */
  #steps = [[], []];
  #lists;
  #run;

  /** @param {Run} run */
  constructor(run) {
    this.#run = run;
    this.#lists = new Versions(run.parts.origins);
    const numbers = varints(run.parts.blame);
    for (let at = 0; at < numbers.length; at += 5) {
      const key = numbers.subarray(at, at + 3).join();
      const entries = this.#entries.get(key) ?? [];
      entries.push({ position: numbers[at + 3], list: numbers[at + 4] });
      this.#entries.set(key, entries);
    }
    for (const step of run.steps) {
      for (const [source, position] of this.#positions(step).entries()) {
        if (position >= 0) this.#steps[source][position] = step;
      }
    }
  }

  /** @param {import("./scene.js").Scene} scene @returns {Blamers} */
  of({ step, comparison: { old, now } }) {
    const [first, second = -1] = this.#positions(step);
    if (second < 0) return { now: this.#blamer(now, 0, first) };
    const blamers = { now: this.#blamer(now, 1, second) };
    return first < 0 ? blamers : { ...blamers, old: this.#blamer(old, 0, first) };
  }

  /** @param {Step} step */
  #positions({ position }) {
    return this.#run.about.pairedPositions?.[position] ?? [position];
  }

  /**
   * @param {import("./comparison.js").Side} side @param {number} source @param {number} position
   * @returns {Blamer}
   */
  #blamer({ pieces, starts }, source, position) {
    const { pieceContents } = this.#run.about;
    return (index) => {
      const piece = starts.findLastIndex((start) => start <= index);
      const content = pieceContents[pieces[piece]];
      const twins = pieces.subarray(0, piece).filter((other) => pieceContents[other] === content);
      const entry = this.#entries
        .get([source, content, twins.length].join())
        ?.findLast((own) => own.position <= position);
      if (!entry) return position < 0 ? this.#origin(source, 0) : null;
      return this.#origin(source, this.#lists.get(entry.list)[index - starts[piece]]);
    };
  }

  /** @param {number} source @param {number} code */
  #origin(source, code) {
    const certain = code % 2 === 0;
    const step = this.#steps[source][(code >> 1) - 1];
    const name = step ? label(step) : certain ? "input" : "";
    return { step, text: certain ? name : `? ${name}` };
  }
}

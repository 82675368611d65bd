// The library's blame: the step that last really changed each line. Origins.java writes it.

import { label } from "./model.js";
import { Versions, varints } from "./versions.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./model.js").Step} Step */
/** @typedef {{text: string, step: Step | undefined, certain: boolean}} Origin */

/** @typedef {(index: number) => Origin | null} Blamer Gives the origin of a line of one side. */
/** @typedef {{old: Blamer, now: Blamer, ofTwoRuns: boolean}} Blamers */

export class Blame {
  /** @type {Map<string, {position: number, list: number}[]>} By run, content and order. */
  #entries = new Map();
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
  }

  /** @param {import("./scene.js").Scene} scene @returns {Blamers} */
  of(scene) {
    const ofTwoRuns = scene.moments.old.source !== scene.moments.now.source;
    return { old: this.blamer(scene, "old"), now: this.blamer(scene, "now"), ofTwoRuns };
  }

  /** @param {import("./scene.js").Scene} scene @param {import("./comparison.js").Which} which @returns {Blamer} */
  blamer({ comparison, moments }, which) {
    const { pieces, starts } = comparison[which];
    const { source, position } = moments[which];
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
    const step = code < 2 ? undefined : this.#run.stepIn(source, (code >> 1) - 1);
    const name = step ? label(step, source) : certain ? "input" : "";
    return { step, certain, text: certain ? name : `? ${name}` };
  }
}

// Where in the source each line comes from, and the source itself. Places.java writes it.

import { compareStored } from "./comparison.js";
import { EVERY_UNIT } from "./model.js";
import { parseJsonLines } from "./parts.js";
import { PieceLists } from "./piece-lists.js";
import { entryOf } from "./scene.js";
import { findingOf } from "./search.js";
import { varints } from "./versions.js";

/** @typedef {import("./comparison.js").Side} Side */
/** @typedef {{file: number, line: number, column: number}} Place */

/**
 * @typedef {object} SourceFile
 * @property {string} name
 * @property {[number, string | null][]} lines Those that the page holds, each with its number.
 * @property {string} fault Why it has not all of the text.
 */

const MEMBERS = 4;

export class Places {
  /** @type {WeakMap<Side, Int32Array>} */
  #known = new WeakMap();
  #table;
  #lists;
  #run;

  /** @param {import("./model.js").Run} run */
  constructor(run) {
    this.#run = run;
    this.#table = varints(run.parts.places);
    this.#lists = new PieceLists(run.parts, "place");
    /** @type {SourceFile[]} */
    this.files = parseJsonLines(run.parts.files);
  }

  /** Returns a place and then the calls that it was inlined at. 0 has none. @param {number} id */
  chain(id) {
    /** @type {Place[]} */
    const chain = [];
    for (let next = id; next; next = this.#table[MEMBERS * next - 1]) {
      const [file, line, column] = this.#table.subarray(MEMBERS * (next - 1));
      chain.push({ file, line, column });
    }
    return chain;
  }

  /** Returns a place as `FILE:LINE`. @param {{file: number, line: number}} place */
  nameOf({ file, line }) {
    return `${this.files[file].name}:${line}`;
  }

  /** Finds `FILE:LINE`, of which FILE may be the end of a path. @param {string} name */
  find(name) {
    const [, path, number] = /^(.*):(\d+)$/s.exec(name) ?? [];
    const exact = this.files.findIndex((own) => own.name === path);
    const file = exact < 0 ? this.files.findIndex((own) => own.name.endsWith(`/${path}`)) : exact;
    const line = Number(number);
    return this.files[file]?.lines.some(([own]) => own === line) ? { file, line } : null;
  }

  /** Returns the place of each line. @param {Side} side */
  of(side) {
    const places = this.#known.get(side) ?? this.#lists.ofLines(side);
    this.#known.set(side, places);
    return places;
  }

  /**
   * Follows the instructions that come from a source line, or were inlined there.
   * @param {string} name @param {number} unit @param {boolean} exact
   * @returns {import("./search.js").Trail | null}
   */
  follow(name, unit, exact) {
    const run = this.#run;
    const sought = this.find(name);
    if (!sought) return null;
    const hits = Uint8Array.from({ length: this.#table.length / MEMBERS + 1 }, (_, id) =>
      Number(this.chain(id).some(({ file, line }) => file === sought.file && line === sought.line)),
    );
    /** @type {Map<number, boolean>} */
    const verdicts = new Map();
    const holds = (/** @type {number} */ piece) => {
      if (!verdicts.has(piece))
        verdicts.set(piece, this.#lists.get(piece)?.some((id) => hits[id]) ?? false);
      return verdicts.get(piece);
    };
    /** @type {import("./search.js").Trail["findings"]} */
    const findings = new Map();
    for (const step of run.steps) {
      const { parts, units } = exact ? step.exact : step.real;
      const touched = Object.entries(units).map(([id, own]) => ({
        id: Number(id),
        parts: own.parts,
      }));
      const scopes = touched.length || !parts.length ? touched : [{ id: EVERY_UNIT, parts }];
      let [added, removed] = [0, 0];
      for (const scope of scopes.filter(({ id }) => unit === EVERY_UNIT || id === unit)) {
        const [before, after] = [step.before, step.after].map((text) =>
          run.piecesOf(text, scope.id),
        );
        if (!before.some(holds) && !after.some(holds)) continue;
        const { old, now, edits } = compareStored(run, before, after, scope.parts);
        for (const { from, to, newFrom, newTo } of edits) {
          for (const id of this.of(old).subarray(from, to)) removed += hits[id];
          for (const id of this.of(now).subarray(newFrom, newTo)) added += hits[id];
        }
      }
      if (added + removed)
        findings.set(step.index, findingOf(entryOf(run, step, unit, exact), added, removed));
    }
    return {
      name: this.nameOf(sought).replace(/.*\//, ""),
      remark: findings.size ? "" : "no step changed its instructions",
      findings,
      mark: (scene) => (which, index) =>
        hits[this.of(scene.comparison[which])[index]] ? [[0, 0]] : [],
    };
  }
}

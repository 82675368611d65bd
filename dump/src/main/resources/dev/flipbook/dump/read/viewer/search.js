// Follows a pattern, or one value, through all the steps.

import { EVERY_UNIT } from "./model.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./model.js").Step} Step */

/**
 * What a step did to the matching lines.
 * @typedef {object} Finding
 * @property {Step} step
 * @property {number} added
 * @property {number} removed
 * @property {"first seen" | "appeared" | "vanished" | ""} event
 */

export class Search {
  #run;
  /** For each line: 0 if untested, 1 for a miss, 2 for a hit. */
  #verdicts;
  /** @type {Map<number, number[]>} */
  #hitsByPiece = new Map();
  #mayHit;

  /** @param {Run} run @param {RegExp} pattern @param {number} unit */
  constructor(run, pattern, unit) {
    this.#run = run;
    this.pattern = pattern;
    this.unit = unit;
    this.#verdicts = new Uint8Array(run.lineCount);
    this.#mayHit = run.pieces.mayHold((line) => this.#matches(line));
    /** @type {Map<number, Finding>} By the step's index. */
    this.findings = new Map();
    let seen = false;
    for (const step of run.steps) {
      /** @type {Finding | null} */
      const finding = this.#findingAt(step, seen);
      if (finding) this.findings.set(step.index, finding);
      seen ||= finding !== null;
    }
  }

  /** @param {Run} run @param {string} name @param {number} unit */
  static forValue(run, name, unit) {
    const literal = name.replace(/[$^*+?.()|[\]{}\\]/g, "\\$&");
    // LLVM writes a label bare where it is defined, and with a % where it is used.
    const label = name.startsWith("%") ? `|^${literal.slice(1)}(?=:)` : "";
    return new Search(
      run,
      new RegExp(`(?<![\\w$.@^])${literal}(?![\\w$]|[.#-][\\w$])${label}`),
      unit,
    );
  }

  /** @param {number} line @param {number} unit */
  hits(line, unit) {
    return (this.unit === EVERY_UNIT || this.unit === unit) && this.#matches(line);
  }

  /** @param {number} line */
  #matches(line) {
    this.#verdicts[line] ||= this.pattern.test(this.#run.line(line)) ? 2 : 1;
    return this.#verdicts[line] === 2;
  }

  /** @param {Step} step @param {boolean} seen @returns {Finding | null} */
  #findingAt(step, seen) {
    if (step.after < 0 || (seen && step.before === step.after)) return null;
    if (step.before < 0 && step.extent === "fragment") return null;
    const before = this.#piecesWithHits(step.before);
    const after = this.#piecesWithHits(step.after);
    /** @type {Map<string, number>} */
    const gain = new Map();
    this.#count(before, after, -1, gain);
    this.#count(after, before, 1, gain);
    let added = 0;
    let removed = 0;
    for (const count of gain.values()) {
      added += Math.max(0, count);
      removed += Math.max(0, -count);
    }
    if (before.size && !after.size) return { step, added, removed, event: "vanished" };
    if (after.size && (step.before < 0 || (before.size && !seen))) {
      return { step, added, removed, event: "first seen" };
    }
    return added + removed ? { step, added, removed, event: before.size ? "" : "appeared" } : null;
  }

  /** @param {Set<number>} pieces @param {Set<number>} others @param {number} sign @param {Map<string, number>} gain */
  #count(pieces, others, sign, gain) {
    for (const piece of pieces) {
      for (const line of others.has(piece) ? [] : this.#hitsIn(piece)) {
        const key = `${this.#run.unitOf(piece)} ${this.#run.key(line).trim()}`;
        gain.set(key, (gain.get(key) ?? 0) + sign);
      }
    }
  }

  /** @param {number} text */
  #piecesWithHits(text) {
    const pieces = this.#run.piecesOf(text, this.unit);
    return new Set(pieces.filter((piece) => this.#mayHit[piece] && this.#hitsIn(piece).length));
  }

  /** @param {number} piece */
  #hitsIn(piece) {
    let hits = this.#hitsByPiece.get(piece);
    if (!hits) {
      hits = [];
      for (const line of this.#run.pieces.get(piece)) if (this.#matches(line)) hits.push(line);
      this.#hitsByPiece.set(piece, hits);
    }
    return hits;
  }
}

// The library's history of every value, under whatever names it had. ValueHistories.java writes it.

import { signed, varints } from "./versions.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./search.js").Trail} Trail */
/** @typedef {{spelling: string, line: number, old: number, changed: boolean, guess: boolean}} Value */

/**
 * One text that a unit had.
 * @typedef {object} Version
 * @property {number} position
 * @property {number} step The position of the step that made it, or -1.
 * @property {boolean} certain False if the text may hold the work of earlier steps too.
 * @property {string} contents
 * @property {Int32Array} names Four numbers for each.
 * @property {Value[]} [values]
 */

const [CHANGED, GUESS] = [1, 2];

export class Values {
  /** @type {Version[][]} By unit. */
  #versions;
  #spellings;
  #run;

  /** @param {Run} run */
  constructor(run) {
    this.#run = run;
    this.#spellings = new TextDecoder().decode(run.parts.spellings).split("\n");
    this.#versions = run.about.units.map(() => []);
    const numbers = varints(run.parts.values);
    for (let at = 0; at < numbers.length; ) {
      const [unit, position, step, certain, pieces] = numbers.subarray(at, at + 5);
      const end = at + 5 + pieces;
      const contents = numbers.subarray(at + 5, end).join();
      at = end + 1 + 4 * numbers[end];
      const names = numbers.subarray(end + 1, at);
      this.#versions[unit].push({
        position: position - 1,
        step: step - 1,
        certain: certain === 1,
        contents,
        names,
      });
    }
  }

  /**
   * Returns the value that a mention stands for, as "version.name". It is "" for a name that is
   * never renamed, and null if the text is none of its unit's versions, as a loop's dump is not.
   * @param {Scene} scene @param {import("./pane.js").Mention} mention
   */
  identify(scene, { name, which, index }) {
    const { lines, units } = scene.comparison[which];
    const unit = units[index];
    const token = this.#run
      .spans()
      .tokens(lines[index])
      .find(({ text }) => text === name);
    if (token?.spelling === undefined) return "";
    const { version, lineOf } = this.#locate(scene, which, unit);
    if (version < 0) return null;
    const value = resolve(this.#values(unit, version), token.spelling, lineOf[index]);
    return value < 0 ? "" : `${version}.${value}`;
  }

  /** @param {string} name @param {number} unit @param {string} at @returns {Trail | null} */
  follow(name, unit, at) {
    const [start, first] = at.split(".").map(Number);
    const versions = this.#versions[unit] ?? [];
    if (!versions[start] || !this.#values(unit, start)[first]) return null;
    /** @type {number[]} The value's number in each version that has it. */
    const ids = [];
    for (let i = start, id = first; id >= 0; id = this.#values(unit, i--)[id].old) ids[i] = id;
    for (let i = start + 1; i < versions.length && ids[i - 1] >= 0; i++) {
      ids[i] = this.#values(unit, i).findIndex(({ old }) => old === ids[i - 1]);
    }
    /** Beyond a guess, the history may be that of another value. */
    const guesses = ids.flatMap((id, i) => (this.#values(unit, i)[id]?.guess ? [i] : []));
    /** @type {Trail["findings"]} */
    const findings = new Map();
    ids.forEach((id, i) => {
      const value = this.#values(unit, i)[id];
      const maker = versions[i].step < 0 ? undefined : this.#run.stepAt(versions[i].step);
      const born = maker ? "appeared" : "first seen";
      const event = !value ? "vanished" : value.old < 0 ? born : value.changed && "changed";
      const step = maker ?? this.#run.stepAt(versions[i].position);
      const guessed = guesses.some((own) =>
        i > start ? own > start && own <= i : own >= i && own <= start,
      );
      const doubted = guessed || !versions[i].certain;
      if (step && event) findings.set(step.index, { step, added: 0, removed: 0, event, doubted });
    });
    const remark = unit ? `in ${this.#run.about.units[unit]}` : "";
    return { name, remark, findings, mark: (scene) => this.#mark(scene, unit, ids) };
  }

  /** @param {Scene} scene @param {number} unit @param {number[]} ids @returns {import("./search.js").Mark} */
  #mark(scene, unit, ids) {
    const sides = { old: this.#locate(scene, "old", unit), now: this.#locate(scene, "now", unit) };
    return (which, index) => {
      const { version, lineOf } = sides[which];
      const { lines, units } = scene.comparison[which];
      if (units[index] !== unit || !(ids[version] >= 0)) return [];
      const values = this.#values(unit, version);
      const { spelling } = values[ids[version]];
      const line = this.#run.line(lines[index]);
      if (!line.includes(spelling)) return [];
      let end = 0;
      return this.#run
        .spans()
        .tokens(lines[index])
        .flatMap((token) => {
          end += token.text.length;
          const hit =
            token.spelling === spelling &&
            resolve(values, spelling, lineOf[index]) === ids[version];
          return hit ? [[end - token.text.length, end]] : [];
        });
    };
  }

  /** @param {Scene} scene @param {import("./comparison.js").Which} which @param {number} unit */
  #locate({ comparison, positions }, which, unit) {
    const { pieces, units } = comparison[which];
    const contents = pieces
      .filter((piece) => this.#run.unitOf(piece) === unit)
      .map((piece) => this.#run.about.pieceContents[piece])
      .join();
    const versions = this.#versions[unit];
    const latest = versions.findLastIndex(
      (own) => own.contents === contents && own.position <= positions[which],
    );
    let line = 0;
    return {
      version: latest < 0 ? versions.findIndex((own) => own.contents === contents) : latest,
      lineOf: units.map((own) => (own === unit ? line++ : -1)),
    };
  }

  /** @param {number} unit @param {number} index */
  #values(unit, index) {
    const version = this.#versions[unit][index];
    const { names } = version;
    let [id, line, old] = [0, 0, 0];
    version.values ??= Array.from({ length: names.length / 4 }, (_, i) => {
      id += signed(names[4 * i]);
      line += signed(names[4 * i + 1]);
      old += signed(names[4 * i + 2]);
      const [changed, guess] = [CHANGED, GUESS].map((flag) => (names[4 * i + 3] & flag) !== 0);
      return { spelling: this.#spellings[id], line, old, changed, guess };
    });
    return version.values;
  }
}

/**
 * Regions may reuse a name, and a mention then means the nearest definition above it.
 * @param {Value[]} values @param {string} spelling @param {number} line
 */
function resolve(values, spelling, line) {
  const above = values.findLastIndex((own) => own.spelling === spelling && own.line <= line);
  return above < 0 ? values.findIndex((own) => own.spelling === spelling) : above;
}

// The library's history of every value, under whatever names it had. ValueHistories.java writes it.

import { LETTERS } from "./model.js";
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
  /** @type {Version[][]} By run and unit. */
  #versions = [];
  #spellings;
  #run;

  /** @param {Run} run */
  constructor(run) {
    this.#run = run;
    this.#spellings = new TextDecoder().decode(run.parts.spellings).split("\n");
    for (let i = 0; i < 2 * run.about.units.length; i++) this.#versions.push([]);
    const numbers = varints(run.parts.values);
    for (let at = 0; at < numbers.length; ) {
      const source = numbers[at++];
      const [unit, position, step, certain, pieces] = numbers.subarray(at, at + 5);
      const end = at + 5 + pieces;
      const contents = numbers.subarray(at + 5, end).join();
      at = end + 1 + 4 * numbers[end];
      const names = numbers.subarray(end + 1, at);
      this.#versions[this.#track(source, unit)].push({
        position: position - 1,
        step: step - 1,
        certain: certain === 1,
        contents,
        names,
      });
    }
  }

  /**
   * Returns the value that a mention stands for, as "run.version.name". It is "" for a name that is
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
    const { source } = scene.moments[which];
    const { version, lineOf } = this.#locate(scene, which, unit);
    if (version < 0) return null;
    const value = resolve(
      this.#values(this.#track(source, unit), version),
      token.spelling,
      lineOf[index],
    );
    return value < 0 ? "" : `${source}.${version}.${value}`;
  }

  /** @param {string} name @param {number} unit @param {string} at @returns {Trail | null} */
  follow(name, unit, at) {
    const [source, start, first] = at.split(".").map(Number);
    const track = this.#track(source, unit);
    const versions = this.#versions[track] ?? [];
    if (!versions[start] || !this.#values(track, start)[first]) return null;
    /** @type {number[]} The value's number in each version that has it. */
    const ids = [];
    for (let i = start, id = first; id >= 0; id = this.#values(track, i--)[id].old) ids[i] = id;
    for (let i = start + 1; i < versions.length && ids[i - 1] >= 0; i++) {
      ids[i] = this.#values(track, i).findIndex(({ old }) => old === ids[i - 1]);
    }
    /** Beyond a guess, the history may be that of another value. */
    const guesses = ids.flatMap((id, i) => (this.#values(track, i)[id]?.guess ? [i] : []));
    /** @type {Trail["findings"]} */
    const findings = new Map();
    ids.forEach((id, i) => {
      const value = this.#values(track, i)[id];
      const maker = versions[i].step < 0 ? undefined : this.#run.stepIn(source, versions[i].step);
      const born = maker ? "appeared" : "first seen";
      const event = !value ? "vanished" : value.old < 0 ? born : value.changed && "changed";
      const step = maker ?? this.#run.stepIn(source, versions[i].position) ?? this.#run.steps[0];
      const guessed = guesses.some((own) =>
        i > start ? own > start && own <= i : own >= i && own <= start,
      );
      const doubted = guessed || !versions[i].certain;
      if (step && event) findings.set(step.index, { step, added: 0, removed: 0, event, doubted });
    });
    const where = [
      unit && this.#run.about.units[unit],
      this.#run.about.pair && `run ${LETTERS[source]}`,
    ].filter(Boolean);
    const remark = where.length ? `in ${where.join(" of ")}` : "";
    return { name, remark, findings, mark: (scene) => this.#mark(scene, source, unit, ids) };
  }

  /** @param {number} source @param {number} unit */
  #track(source, unit) {
    return 2 * unit + source;
  }

  /**
   * @param {Scene} scene @param {number} source @param {number} unit @param {number[]} ids
   * @returns {import("./search.js").Mark}
   */
  #mark(scene, source, unit, ids) {
    const { comparison, moments } = scene;
    const sides = { old: this.#locate(scene, "old", unit), now: this.#locate(scene, "now", unit) };
    const namesOn = (/** @type {number} */ id) => {
      let end = 0;
      return this.#run
        .spans()
        .tokens(id)
        .flatMap(({ text, spelling }) => {
          end += text.length;
          return spelling === undefined ? [] : [{ spelling, range: [end - text.length, end] }];
        });
    };
    return (which, index) => {
      // A line that both runs have is drawn once, as the second's, and has the first's value too.
      const own = moments[which].source === source ? which : "old";
      const at = own === which ? index : comparison.partners[index];
      const { version, lineOf } = sides[own];
      const { lines, units } = comparison[own];
      if (moments[own].source !== source || units[at] !== unit || !(ids[version] >= 0)) return [];
      const values = this.#values(this.#track(source, unit), version);
      const { spelling } = values[ids[version]];
      if (!this.#run.line(lines[at]).includes(spelling)) return [];
      if (resolve(values, spelling, lineOf[at]) !== ids[version]) return [];
      const names = namesOn(lines[at]);
      const shown = own === which ? names : namesOn(comparison[which].lines[index]);
      return shown.filter((_, i) => names[i]?.spelling === spelling).map(({ range }) => range);
    };
  }

  /** @param {Scene} scene @param {import("./comparison.js").Which} which @param {number} unit */
  #locate({ comparison, moments }, which, unit) {
    const { pieces, units } = comparison[which];
    const contents = pieces
      .filter((piece) => this.#run.unitOf(piece) === unit)
      .map((piece) => this.#run.about.pieceContents[piece])
      .join();
    const versions = this.#versions[this.#track(moments[which].source, unit)];
    const latest = versions.findLastIndex(
      (own) => own.contents === contents && own.position <= moments[which].position,
    );
    let line = 0;
    return {
      version: latest < 0 ? versions.findIndex((own) => own.contents === contents) : latest,
      lineOf: units.map((own) => (own === unit ? line++ : -1)),
    };
  }

  /** @param {number} track @param {number} index */
  #values(track, index) {
    const version = this.#versions[track][index];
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

// The run. A text is a list of pieces; a piece is a list of lines, and belongs to one unit.

import { cached } from "./cached.js";
import { Graphs } from "./graphs.js";
import { Identities } from "./identities.js";
import { Known } from "./known.js";
import { Marks } from "./marks.js";
import { parseJsonLines } from "./parts.js";
import { isWithin, spelt } from "./paths.js";
import { Places } from "./places.js";
import { Spans } from "./spans.js";
import { Versions, varints } from "./versions.js";

/**
 * @typedef {object} Step
 * @property {number} index Its place in the list.
 * @property {number} number -1 for a pass that was off.
 * @property {string} pass
 * @property {string} unit
 * @property {number} occurrence
 * @property {number} position Its place in the order of endings.
 * @property {number} before A text, or -1.
 * @property {number} after A text, or -1.
 * @property {Work} exact
 * @property {Work} real With renames ignored.
 * @property {string[]} functions The paths that its unit stands for, such as a loop's function.
 * @property {boolean} [partlyKnown] Whether an empty diff proves nothing.
 * @property {boolean} [lateOutput] Whether other passes ran before its output was printed.
 * @property {boolean} [namedLoop] Whether its unit is a loop that its name tells from the others.
 * @property {boolean} [isInput] Whether this is no step, but the row for the run's input.
 * @property {"whole" | "units" | "fragment"} [extent]
 * @property {number} [parent]
 * @property {number} [nanos]
 * @property {string} [title]
 * @property {string} [skipped]
 * @property {string} [failure]
 * @property {string} [note]
 * @property {string[]} [groups]
 * @property {Remark[]} [remarks]
 * @property {number} [selfNanos]
 * @property {boolean} [flow] Whether it changed the control flow, if the run tells.
 * @property {Record<number, {changed: boolean | null, pairs: number[]}>} [flows] By unit; see Graphs.java.
 * @property {number[]} [numbers] Its number in each of two runs, or -1 where it did not run.
 * @property {number[]} [positions] How far each of two runs has come.
 * @property {boolean} [ownWork] Whether its texts are those before and after it in one of two runs.
 * @property {Record<string, number>} [statistics]
 */

/** @typedef {{unit: string, message: string, place: number}} Remark */

/**
 * The library's diff of a step. A part is its first old line, its first new line and its alignment.
 * @typedef {object} Work
 * @property {boolean | null} changed Null if the run proves neither.
 * @property {string} [blindSpot] If no line differs, what the text can't show.
 * @property {number[][]} parts
 * @property {Record<number, {parts: number[][], doubted: boolean}>} units Those that it touched.
 */

/**
 * @typedef {object} About
 * @property {string} name
 * @property {string} origin
 * @property {string[]} notices
 * @property {(Remark & {pass: string})[]} remarks Those whose step the run does not tell.
 * @property {boolean} filtered Whether the page holds only some units.
 * @property {string[]} paths Of the units. The first is empty, for the lines between units.
 * @property {string[]} units The same paths, as they are shown.
 * @property {number[]} pieceUnits
 * @property {number[]} pieceContents Pieces that differ only in depth have one content.
 * @property {number[]} pieceTraits
 * @property {number} dropped How many steps at the start were not kept.
 * @property {string[]} [pair] The names of two runs that are shown side by side.
 * @property {number} [opensAt] The position at which they first differ.
 */

/** Stands for no choice of unit. */
export const EVERY_UNIT = -1;

/** The traits that a piece has from its dump. Texts.java writes them. */
export const [UNSTEADY_NAMES, EXACT_LINE_ENDS, DEFINITIONS] = [1, 2, 4];

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Run {
  #text;
  #lineStarts = [0];
  spans = cached(() => new Spans(this));
  identities = cached(() => new Identities(this));
  marks = cached(() => new Marks(this));
  known = cached(() => new Known(this));
  graphs = cached(() => new Graphs(this));
  places = cached(() => new Places(this));

  /** @type {Int32Array[]} */
  #alignments = [];
  /** @type {Map<number, Step>} */
  #byPosition = new Map();
  /** @type {Step[][]} For each of two runs, the listed step of each of its positions. */
  #inRuns = [[], []];

  /** @param {Record<string, Uint8Array>} parts */
  constructor(parts) {
    const { about, steps, lines, pieces, texts, diffs } = parts;
    /** @type {Record<string, Uint8Array>} */
    this.parts = parts;
    /** @type {About} */
    this.about = JSON.parse(decoder.decode(about));
    this.about.units = this.about.paths.map(spelt);
    /** @type {Step[]} */
    this.steps = parseJsonLines(steps);
    const numbers = varints(diffs);
    for (let at = 0; at < numbers.length; at += numbers[at] + 1) {
      this.#alignments.push(numbers.subarray(at + 1, at + 1 + numbers[at]));
    }
    this.pieces = new Versions(pieces);
    this.texts = new Versions(texts);
    this.#text = decoder.decode(lines);
    for (let at = this.#text.indexOf("\n"); at >= 0; at = this.#text.indexOf("\n", at + 1)) {
      this.#lineStarts.push(at + 1);
    }
    const first = this.steps.find((step) => !step.skipped);
    if (first && Math.max(first.before, first.after) >= 0 && !this.about.pair)
      this.steps.unshift(inputOf(this, first));
    this.steps.forEach((step, index) => {
      step.index = index;
      this.#byPosition.set(step.position, step);
      step.positions?.forEach((position, source) => {
        if (Number(step.numbers?.[source]) >= 0) this.#inRuns[source][position] = step;
      });
    });
  }

  /** @param {number} position */
  stepAt(position) {
    return this.#byPosition.get(position);
  }

  /** Returns the listed step at a position of one of the recorded runs. @param {number} source @param {number} position */
  stepIn(source, position) {
    return this.about.pair ? this.#inRuns[source][position] : this.stepAt(position);
  }

  /**
   * Returns runs of lines, each as its kind and its length. Diffs.java lists the kinds.
   * @param {number} id
   */
  alignment(id) {
    return this.#alignments[id];
  }

  get lineCount() {
    return this.#lineStarts.length - 1;
  }

  /** @param {number} id */
  line(id) {
    return this.#text.slice(this.#lineStarts[id], this.#lineStarts[id + 1] - 1);
  }

  /** @param {number} id */
  width(id) {
    return this.#lineStarts[id + 1] - this.#lineStarts[id] - 1;
  }

  /** @param {number} piece */
  unitOf(piece) {
    return this.about.pieceUnits[piece];
  }

  /** @param {number} piece @param {number} trait */
  has(piece, trait) {
    return (this.about.pieceTraits[piece] & trait) !== 0;
  }

  /** @param {number} text @param {number} unit */
  piecesOf(text, unit) {
    const pieces = text < 0 ? new Int32Array(0) : this.texts.get(text);
    return unit === EVERY_UNIT ? pieces : pieces.filter((piece) => this.unitOf(piece) === unit);
  }
}

/** @param {Step} step */
export const leftAlone = (step) => step.exact.changed === false || Boolean(step.exact.blindSpot);

/** Returns whether a unit is one that a step ran on, or lies in one. @param {Step} step @param {string} path */
export const ranOn = ({ functions }, path) => functions.some((own) => isWithin(path, own));

/**
 * Makes the row for the run's input. A first step on one function is given only that function, so
 * the row takes the others from the library. It bears a unit's name only if it shows no other unit.
 * @param {Run} run @param {Step} first @returns {Step}
 */
function inputOf(run, first) {
  const work = { changed: null, parts: [], units: {} };
  const pass = run.about.dropped ? "earliest IR kept" : "input";
  const place = { index: 0, number: -1, occurrence: 1, position: -1, isInput: true };
  const { before, unit, functions, extent } = first;
  const row = { ...place, pass, before: -1, exact: work, real: work };
  // A log that prints only after each pass starts with the first pass's output.
  if (before < 0) {
    const { position, after } = first;
    return { ...row, pass: "first IR printed", position, after, unit, functions, extent };
  }
  const own = { ...row, after: before, unit, functions, extent };
  if (!unit || extent === "fragment") return own;
  const text = extent === "whole" ? before : run.known().upToDateText(own);
  const isOther = (/** @type {number} */ piece) =>
    run.unitOf(piece) && !ranOn(first, run.about.paths[run.unitOf(piece)]);
  if (!run.piecesOf(text, EVERY_UNIT).some(isOther)) return own;
  // A text that was pieced together has no extent, so it is never taken for what one step printed.
  return { ...row, after: text, unit: "", functions: [], ...(extent === "whole" && { extent }) };
}

/** What the page calls each of two runs. */
export const LETTERS = "AB";

/** @param {number} number */
const padded = (number) => (number < 0 ? "–––" : String(number).padStart(3, "0"));

/** @param {Step} step */
export function ordinal({ isInput, number, numbers }) {
  if (isInput) return "   ";
  return numbers?.map((own, source) => LETTERS[source] + padded(own)).join(" ") ?? padded(number);
}

/** @param {Step} step @param {number} [source] One of two runs, whose number alone is wanted. */
export function label(step, source) {
  if (step.number < 0) return step.pass;
  const number = source === undefined ? undefined : step.numbers?.[source];
  return `${number === undefined ? ordinal(step) : padded(number)} ${step.pass}`;
}

/** @param {Step} step */
export const occurrenceOf = ({ occurrence }) => (occurrence > 1 ? `#${occurrence}` : "");

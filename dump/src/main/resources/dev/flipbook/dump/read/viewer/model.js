// The run. A text is a list of pieces; a piece is a list of lines, and belongs to one unit.

import { byId } from "./dom.js";
import { Versions } from "./versions.js";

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
 * @property {number} added
 * @property {number} removed
 * @property {"whole" | "units" | "fragment"} [extent]
 * @property {boolean} [changed]
 * @property {number} [parent]
 * @property {number} [nanos]
 * @property {string} [title]
 * @property {string} [skipped]
 * @property {string} [failure]
 * @property {string} [note]
 * @property {string[]} [groups]
 * @property {string[]} [remarks]
 * @property {Record<string, number>} [statistics]
 */

/**
 * @typedef {object} About
 * @property {string} name
 * @property {string} origin
 * @property {string[]} notices
 * @property {string[]} noise Patterns for what differs between dumps though nothing changed.
 * @property {string[]} units The first is the empty name, for the lines between units.
 * @property {number[]} pieceUnits
 */

/** Stands for no choice of unit. */
export const EVERY_UNIT = -1;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Run {
  #text;
  #lineStarts = [0];
  #noise;

  /** @param {Uint8Array[]} parts */
  constructor([about, steps, lines, pieces, texts]) {
    /** @type {About} */
    this.about = JSON.parse(decoder.decode(about));
    /** @type {Step[]} */
    this.steps = JSON.parse(`[${decoder.decode(steps).trimEnd().replaceAll("\n", ",")}]`);
    this.steps.forEach((step, index) => {
      step.index = index;
    });
    this.pieces = new Versions(pieces);
    this.texts = new Versions(texts);
    this.#noise = this.about.noise.length ? new RegExp(this.about.noise.join("|"), "g") : null;
    this.#text = decoder.decode(lines);
    for (let at = this.#text.indexOf("\n"); at >= 0; at = this.#text.indexOf("\n", at + 1)) {
      this.#lineStarts.push(at + 1);
    }
  }

  static async load() {
    return new Run(await Promise.all(["about", "steps", "lines", "pieces", "texts"].map(unpack)));
  }

  get lineCount() {
    return this.#lineStarts.length - 1;
  }

  get isNoisy() {
    return this.#noise !== null;
  }

  /** @param {number} id */
  line(id) {
    return this.#text.slice(this.#lineStarts[id], this.#lineStarts[id + 1] - 1);
  }

  /** @param {number} id */
  width(id) {
    return this.#lineStarts[id + 1] - this.#lineStarts[id] - 1;
  }

  /**
   * Returns a line as it is compared.
   * @param {number} id
   */
  key(id) {
    return this.#noise ? this.line(id).replace(this.#noise, "") : this.line(id);
  }

  /** @param {number} piece */
  unitOf(piece) {
    return this.about.pieceUnits[piece];
  }

  /** @param {number} text @param {number} unit */
  piecesOf(text, unit) {
    const pieces = text < 0 ? new Int32Array(0) : this.texts.get(text);
    return unit === EVERY_UNIT ? pieces : pieces.filter((piece) => this.unitOf(piece) === unit);
  }

  /**
   * Returns the IR after a step: the last text of each unit, whichever step printed it.
   * @param {Step} step
   * @param {number} unit
   */
  stateAfter(step, unit) {
    const latestFirst = this.steps
      .filter(
        (other) => other.position <= step.position && other.extent && other.extent !== "fragment",
      )
      .sort((a, b) => b.position - a.position);
    /** @type {Map<number, number>} */
    const newer = new Map();
    /** @type {number[]} */
    let whole = [];
    for (const other of latestFirst) {
      const pieces = this.piecesOf(other.after < 0 ? other.before : other.after, unit);
      if (other.extent === "whole") {
        whole = [...pieces];
        break;
      }
      for (const piece of pieces) {
        if (!newer.has(this.unitOf(piece))) newer.set(this.unitOf(piece), piece);
      }
    }
    const replaced = whole.map((piece) => {
      const latest = newer.get(this.unitOf(piece)) ?? piece;
      newer.delete(this.unitOf(piece));
      return latest;
    });
    const rest = [...newer].sort((a, b) => a[0] - b[0]).map(([, piece]) => piece);
    return Int32Array.from(replaced.concat(rest));
  }
}

/** @param {Step} step */
export function ordinal(step) {
  return step.number < 0 ? "–––" : String(step.number).padStart(3, "0");
}

/** @param {Step} step */
export function label(step) {
  return step.number < 0 ? step.pass : `${ordinal(step)} ${step.pass}`;
}

/** @param {string} name */
async function unpack(name) {
  const holder = byId(`data-${name}`);
  const bytes = fromBase64(holder.textContent ?? "");
  holder.remove();
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
function fromBase64(text) {
  const builtIn = Reflect.get(Uint8Array, "fromBase64");
  if (builtIn) return builtIn(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

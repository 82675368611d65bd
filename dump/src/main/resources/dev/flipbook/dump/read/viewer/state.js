// Puts the IR after a step together from the parts of it that steps printed.

import { EVERY_UNIT, leftAlone } from "./model.js";

/**
 * Returns the IR after a step: the last text of each unit, whichever step printed it. It is null
 * if a step since then may have changed the IR, and did not print all that it changed.
 * @param {import("./model.js").Run} run
 * @param {import("./model.js").Step} step
 * @param {number} unit
 */
export function stateAfter(run, step, unit) {
  /** @type {Map<number, number>} */
  const newer = new Map();
  /** @type {number[]} */
  let whole = [];
  for (const other of run.latestFirst) {
    if (other.position > step.position) continue;
    if (!leftAlone(other) && (other.after < 0 || other.extent === "fragment")) {
      const units = other.functions.map((name) => run.about.units.indexOf(name));
      const elsewhere = (/** @type {number} */ own) =>
        own > 0 && (newer.has(own) || (unit !== EVERY_UNIT && own !== unit));
      if (units.length ? units.every(elsewhere) : newer.has(unit)) continue;
      return null;
    }
    if (!other.extent || other.extent === "fragment") continue;
    const pieces = run.piecesOf(other.after < 0 ? other.before : other.after, unit);
    if (newer.has(unit)) break;
    if (other.extent === "whole") {
      whole = [...pieces];
      break;
    }
    for (const piece of pieces) {
      if (!newer.has(run.unitOf(piece))) newer.set(run.unitOf(piece), piece);
    }
  }
  const replaced = whole.map((piece) => {
    const latest = newer.get(run.unitOf(piece)) ?? piece;
    newer.delete(run.unitOf(piece));
    return latest;
  });
  const rest = [...newer].sort((a, b) => a[0] - b[0]).map(([, piece]) => piece);
  return replaced.length + rest.length ? Int32Array.from(replaced.concat(rest)) : null;
}

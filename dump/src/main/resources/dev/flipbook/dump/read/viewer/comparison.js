// Compares two texts piece by piece, so that the cost follows the units that changed.

import { diff } from "./diff.js";

/** @typedef {import("./diff.js").Edit} Edit */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {{lines: Int32Array, units: Int32Array, starts: number[]}} Side */
/** @typedef {{old: Side, now: Side, edits: Edit[]}} Comparison */

/**
 * @param {Run} run
 * @param {Int32Array} before
 * @param {Int32Array} after
 * @returns {Comparison}
 */
export function compareTexts(run, before, after) {
  const old = flatten(run, before);
  const now = flatten(run, after);
  /** @type {Edit[]} */
  const edits = [];
  for (const part of changedParts(run, before, after)) {
    const from = old.starts[part.from];
    const newFrom = now.starts[part.newFrom];
    const stored = storedEdits(run, before, after, part);
    const found =
      stored ?? diff(keys(run, old, part.from, part.to), keys(run, now, part.newFrom, part.newTo));
    for (const edit of found) {
      edits.push({
        from: from + edit.from,
        to: from + edit.to,
        newFrom: newFrom + edit.newFrom,
        newTo: newFrom + edit.newTo,
      });
    }
  }
  return { old, now, edits };
}

/**
 * Counts the lines that differ between two lists of pieces.
 * @param {Edit[]} edits
 */
export function tally(edits) {
  return {
    added: edits.reduce((sum, edit) => sum + edit.newTo - edit.newFrom, 0),
    removed: edits.reduce((sum, edit) => sum + edit.to - edit.from, 0),
  };
}

/** @param {Run} run @param {Int32Array} before @param {Int32Array} after @param {Edit} part */
function storedEdits(run, before, after, { from, to, newFrom, newTo }) {
  const single = to - from === 1 && newTo - newFrom === 1;
  const direct = single && !run.isNoisy && run.pieces.base(after[newFrom]) === before[from];
  return direct ? run.pieces.edits(after[newFrom]) : null;
}

/** @param {Run} run @param {Int32Array} before @param {Int32Array} after */
function changedParts(run, before, after) {
  const end = {
    from: before.length,
    to: before.length,
    newFrom: after.length,
    newTo: after.length,
  };
  /** @type {Edit[]} */
  const parts = [];
  let i = 0;
  let j = 0;
  for (const edit of [...diff(names(run, before), names(run, after)), end]) {
    for (; i < edit.from; i++, j++) {
      if (before[i] !== after[j]) parts.push({ from: i, to: i + 1, newFrom: j, newTo: j + 1 });
    }
    parts.push(edit);
    i = edit.to;
    j = edit.newTo;
  }
  return parts;
}

/**
 * Names each piece. The lines between units are named after the unit that follows.
 * @param {Run} run @param {Int32Array} pieces
 */
function names(run, pieces) {
  const found = new Array(pieces.length);
  let following = 0;
  for (let i = pieces.length - 1; i >= 0; i--) {
    const unit = run.unitOf(pieces[i]);
    following = unit || following;
    found[i] = unit ? `${unit}` : i === 0 ? "" : `<${following}`;
  }
  return found;
}

/** @param {Run} run @param {Side} side @param {number} from @param {number} to */
function keys(run, side, from, to) {
  return Array.from(side.lines.subarray(side.starts[from], side.starts[to]), (id) => run.key(id));
}

/** @param {Run} run @param {Int32Array} pieces @returns {Side} */
function flatten(run, pieces) {
  const starts = [0];
  for (const piece of pieces) starts.push(starts[starts.length - 1] + run.pieces.lengths[piece]);
  const lines = new Int32Array(starts[pieces.length]);
  const units = new Int32Array(lines.length);
  pieces.forEach((piece, i) => {
    lines.set(run.pieces.get(piece), starts[i]);
    units.fill(run.unitOf(piece), starts[i], starts[i + 1]);
  });
  return { lines, units, starts };
}

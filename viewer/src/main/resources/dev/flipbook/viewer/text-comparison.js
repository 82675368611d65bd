// Compares the texts of two steps that the reader chose. The library's diffs can't be stored for
// every pair, so the page makes this one, as the library's Difference does.

import { align } from "./alignment.js";
import { flatten, partnersOf } from "./comparison.js";
import { diff } from "./diff.js";

/** @typedef {import("./diff.js").Edit} Edit */
/** @typedef {import("./model.js").Run} Run */

/**
 * @param {Run} run @param {Int32Array} before @param {Int32Array} after @param {boolean} exact
 * @returns {import("./comparison.js").Comparison}
 */
export function compareTexts(run, before, after, exact) {
  const [old, now] = [flatten(run, before), flatten(run, after)];
  /** @type {Map<import("./model.js").Syntax, Map<number, number>>} */
  const meanings = new Map();
  const parts = changedParts(run, before, after).map(({ from, to, newFrom, newTo }) => {
    const sides = [before.subarray(from, to), after.subarray(newFrom, newTo)];
    const { gaps, edits } = align(run, sides, exact, meanings);
    const [start, newStart] = [old.starts[from], now.starts[newFrom]];
    const placed = (/** @type {Edit} */ gap) => ({
      from: start + gap.from,
      to: start + gap.to,
      newFrom: newStart + gap.newFrom,
      newTo: newStart + gap.newTo,
    });
    return { gaps: gaps.map(placed), edits: edits.map(placed) };
  });
  const gaps = parts.flatMap((part) => part.gaps);
  const edits = parts.flatMap((part) => part.edits);
  return { old, now, edits, partners: partnersOf(gaps, now.lines.length) };
}

/** @param {Run} run @param {import("./comparison.js").Comparison} comparison */
export function onlyLineEndsDiffer(run, { old, now }) {
  const { pieceContents } = run.about;
  return (
    [...old.pieces, ...now.pieces].every((piece) => run.syntaxOf(piece).exactLineEnds) &&
    old.lines.length === now.lines.length &&
    old.lines.every((id, i) => id === now.lines[i]) &&
    old.pieces.some((piece, i) => pieceContents[piece] !== pieceContents[now.pieces[i]])
  );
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

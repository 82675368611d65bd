// Lays a comparison out as the rows of the pane.

import { CONTEXT } from "./comparison.js";

/** @typedef {import("./comparison.js").Comparison} Comparison */

/**
 * @typedef {object} Row
 * @property {"same" | "edit" | "fold"} kind
 * @property {number} old The line's index on the old side, or -1.
 * @property {number} now The line's index on the new side, or -1.
 * @property {number} [twin] In a unified row, the other side's line that this one replaces.
 * @property {number} [length] How many lines a fold hides.
 * @property {number} [edits] How many of those are changed.
 */

/**
 * @typedef {object} Layout
 * @property {boolean} split
 * @property {(now: number) => boolean} isShown Whether an unchanged line stays out of the folds.
 * @property {(edit: import("./comparison.js").Edit) => number[][]} pairLines
 */

const SHORTEST_FOLD = 4;

/** @param {Comparison} comparison @param {Layout} layout */
export function layOut(comparison, layout) {
  const [to, newTo] = [comparison.old.lines.length, comparison.now.lines.length];
  const end = { from: to, to, newFrom: newTo, newTo };
  /** @type {Row[]} */
  const rows = [];
  let previous = { from: 0, to: 0, newFrom: 0, newTo: 0 };
  for (const edit of [...comparison.edits, end]) {
    const lead = rows.length ? previous.newTo + CONTEXT : 0;
    const trail = edit === end ? newTo : edit.newFrom - CONTEXT;
    const isShown = (/** @type {number} */ now) =>
      now < lead || now >= trail || layout.isShown(now);
    addUnchanged(rows, comparison, previous.newTo, edit.newFrom, isShown);
    addEdit(rows, layout.pairLines(edit), layout.split);
    previous = edit;
  }
  return rows;
}

/**
 * @param {Row[]} rows @param {Comparison} comparison @param {number} start @param {number} end
 * @param {(now: number) => boolean} isShown
 */
function addUnchanged(rows, { partners }, start, end, isShown) {
  for (let now = start; now < end; ) {
    let length = 0;
    while (now + length < end && !isShown(now + length)) length++;
    const folds = length >= SHORTEST_FOLD;
    rows.push({ kind: folds ? "fold" : "same", old: partners[now], now, length });
    now += folds ? length : 1;
  }
}

/** @param {Row[]} rows @param {number[][]} paired @param {boolean} split */
function addEdit(rows, paired, split) {
  if (split) {
    for (const [old, now] of paired) rows.push({ kind: "edit", old, now });
    return;
  }
  for (const [old, twin] of paired) if (old >= 0) rows.push({ kind: "edit", old, now: -1, twin });
  for (const [twin, now] of paired) if (now >= 0) rows.push({ kind: "edit", old: -1, now, twin });
}

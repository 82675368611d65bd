// Keeps the reader's place in the IR while the steps are flipped.

/** @typedef {import("./comparison.js").Comparison} Comparison */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./rows.js").Row} Row */

/**
 * A line, with its place in its unit, and how much of its row is out of sight.
 * @typedef {{identity: number, id: number, offset: number, unit: number, fraction: number}} Anchor
 */

/** @param {Run} run @param {Comparison} comparison @param {Row[]} rows @param {number} place @returns {Anchor | null} */
export function anchorAt(run, comparison, rows, place) {
  const row = rows[Math.floor(place)];
  if (!row) return null;
  const which = row.now < 0 ? "old" : "now";
  const { lines, units } = comparison[which];
  const [id, unit] = [lines[row[which]], units[row[which]]];
  const identity = run.identities().ofLine(comparison[which], row[which]);
  return { identity, id, offset: row[which] - units.indexOf(unit), unit, fraction: place % 1 };
}

/**
 * Finds the anchor's line; or its text in its own unit, nearest to where it was; or else that place.
 * @param {Run} run @param {Comparison} comparison @param {Row[]} rows @param {Anchor} anchor
 */
export function placeOf(run, comparison, rows, anchor) {
  const places = /** @type {const} */ (["now", "old"]).flatMap((side) => {
    const { lines, units } = comparison[side];
    const [first, last] = [units.indexOf(anchor.unit), units.lastIndexOf(anchor.unit)];
    if (first < 0) return [];
    const own = run.identities().find(comparison[side], anchor.identity);
    if (units[own] === anchor.unit) return [{ side, index: own, proof: 2 }];
    const expected = Math.min(last, first + anchor.offset);
    const [nearest] = [lines.indexOf(anchor.id, expected), lines.lastIndexOf(anchor.id, expected)]
      .filter((index) => units[index] === anchor.unit)
      .sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
    return [{ side, index: nearest ?? expected, proof: Number(nearest !== undefined) }];
  });
  const [place] = places.sort((a, b) => b.proof - a.proof);
  if (!place) return 0;
  const { side, index } = place;
  return rowOf(rows, side, index) + anchor.fraction;
}

/** Returns the row that shows or hides a line. @param {Row[]} rows @param {"old" | "now"} side @param {number} index */
export const rowOf = (rows, side, index) =>
  rows.findLastIndex((row) => row[side] >= 0 && row[side] <= index);

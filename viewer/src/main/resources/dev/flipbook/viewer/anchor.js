// Keeps the reader's place in the IR while the steps are flipped.

/** @typedef {import("./comparison.js").Comparison} Comparison */
/** @typedef {import("./rows.js").Row} Row */

/**
 * A line, with its place in its unit, and how much of its row is out of sight.
 * @typedef {{id: number, offset: number, unit: number, fraction: number}} Anchor
 */

/** @param {Comparison} comparison @param {Row[]} rows @param {number} place @returns {Anchor | null} */
export function anchorAt(comparison, rows, place) {
  const row = rows[Math.floor(place)];
  if (!row) return null;
  const which = row.now < 0 ? "old" : "now";
  const { lines, units } = comparison[which];
  const [id, unit] = [lines[row[which]], units[row[which]]];
  return { id, offset: row[which] - units.indexOf(unit), unit, fraction: place % 1 };
}

/**
 * Finds the anchor's text in its own unit, nearest to where it was, or else that place.
 * @param {Comparison} comparison @param {Row[]} rows @param {Anchor} anchor
 */
export function placeOf(comparison, rows, anchor) {
  const places = /** @type {const} */ (["now", "old"]).flatMap((side) => {
    const { lines, units } = comparison[side];
    const [first, last] = [units.indexOf(anchor.unit), units.lastIndexOf(anchor.unit)];
    if (first < 0) return [];
    const expected = Math.min(last, first + anchor.offset);
    const [nearest] = [lines.indexOf(anchor.id, expected), lines.lastIndexOf(anchor.id, expected)]
      .filter((index) => units[index] === anchor.unit)
      .sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
    return [{ side, index: nearest ?? expected, found: nearest !== undefined }];
  });
  const place = places.find(({ found }) => found) ?? places[0];
  if (!place) return 0;
  const { side, index } = place;
  return rows.findLastIndex((row) => row[side] >= 0 && row[side] <= index) + anchor.fraction;
}

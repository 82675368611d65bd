// Turns the library's diff of a step into two sides and the edits between them.

/**
 * Lines `[from, to)` of the old side became `[newFrom, newTo)` of the new.
 * @typedef {{from: number, to: number, newFrom: number, newTo: number}} Edit
 */

/** @typedef {import("./model.js").Run} Run */
/** @typedef {{pieces: Int32Array, lines: Int32Array, units: Int32Array, starts: number[]}} Side */

/**
 * @typedef {object} Comparison
 * @property {Side} old
 * @property {Side} now
 * @property {Edit[]} edits
 * @property {Int32Array} partners For each new line, the old line that it is, or -1.
 */

/** @typedef {"old" | "now"} Which */

/** How many unchanged lines are shown around an edit. */
export const CONTEXT = 3;

const [SAME, REMOVED, ADDED, OLD_DECORATION] = [0, 1, 2, 3];

/**
 * @param {Run} run @param {Int32Array} before @param {Int32Array} after @param {number[][]} parts
 * @returns {Comparison}
 */
export function compareStored(run, before, after, parts) {
  const [old, now] = [flatten(run, before), flatten(run, after)];
  /** @type {Edit[]} */
  const edits = [];
  /** @type {Edit[]} The edits, and the decoration that only one side has. */
  const gaps = [];
  for (let [from, newFrom, alignment] of parts) {
    const runs = run.alignment(alignment);
    for (let at = 0; at < runs.length; at += 2) {
      const [kind, length] = [runs[at], runs[at + 1]];
      const isOld = kind === REMOVED || kind === OLD_DECORATION;
      const to = from + (isOld || kind === SAME ? length : 0);
      const newTo = newFrom + (isOld ? 0 : length);
      if (kind !== SAME) gaps.push({ from, to, newFrom, newTo });
      if (kind === REMOVED || kind === ADDED) {
        const last = edits.at(-1);
        if (last?.to === from && last.newTo === newFrom) Object.assign(last, { to, newTo });
        else edits.push({ from, to, newFrom, newTo });
      }
      [from, newFrom] = [to, newTo];
    }
  }
  return { old, now, edits, partners: partnersOf(gaps, now.lines.length) };
}

/** @param {number} size */
export const none = (size) => new Int32Array(size).fill(-1);

/** @param {Edit[]} gaps @param {number} length */
function partnersOf(gaps, length) {
  const partners = none(length);
  let [old, now] = [0, 0];
  for (const gap of gaps) {
    while (now < gap.newFrom) partners[now++] = old++;
    [old, now] = [gap.to, gap.newTo];
  }
  while (now < length) partners[now++] = old++;
  return partners;
}

/** @param {Run} run @param {number[][]} parts */
export function countParts(run, parts) {
  let [added, removed] = [0, 0];
  for (const part of parts) {
    const runs = run.alignment(part[2]);
    for (let at = 0; at < runs.length; at += 2) {
      if (runs[at] === ADDED) added += runs[at + 1];
      if (runs[at] === REMOVED) removed += runs[at + 1];
    }
  }
  return { added, removed };
}

/** @param {Edit[]} edits */
export function tally(edits) {
  return {
    added: edits.reduce((sum, edit) => sum + edit.newTo - edit.newFrom, 0),
    removed: edits.reduce((sum, edit) => sum + edit.to - edit.from, 0),
  };
}

/** @param {Run} run @param {Int32Array} pieces @returns {Side} */
export function flatten(run, pieces) {
  const starts = [0];
  for (const piece of pieces) starts.push(starts[starts.length - 1] + run.pieces.lengths[piece]);
  const lines = new Int32Array(starts[pieces.length]);
  const units = new Int32Array(lines.length);
  pieces.forEach((piece, i) => {
    lines.set(run.pieces.get(piece), starts[i]);
    units.fill(run.unitOf(piece), starts[i], starts[i + 1]);
  });
  return { pieces, lines, units, starts };
}

// Compares the texts of two steps that the reader chose. The library's diffs can't be stored for
// every pair, so the page makes this one, as the library's Difference and Alignment do.

import { flatten, partnersOf } from "./comparison.js";
import { diff, gapsOf, match } from "./diff.js";
import { matchRenamed } from "./renaming.js";

/** @typedef {import("./diff.js").Edit} Edit */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {{lines: Int32Array, units: Int32Array}} Part */

/**
 * @param {Run} run @param {Int32Array} before @param {Int32Array} after @param {boolean} exact
 * @returns {import("./comparison.js").Comparison}
 */
export function compareTexts(run, before, after, exact) {
  const [old, now] = [flatten(run, before), flatten(run, after)];
  const scans = run.scans();
  const renames = !exact || run.about.unsteadyNames;
  const gaps = changedParts(run, before, after).flatMap(({ from, to, newFrom, newTo }) => {
    const [first, second] = [partOf(old, from, to), partOf(now, newFrom, newTo)];
    const [start, newStart] = [old.starts[from], now.starts[newFrom]];
    const partners = (renames ? alignRenamed : alignExactly)(run, first, second);
    return gapsOf(partners, second.lines.length).map((gap) => ({
      from: start + gap.from,
      to: start + gap.to,
      newFrom: newStart + gap.newFrom,
      newTo: newStart + gap.newTo,
    }));
  });
  const counts = (/** @type {number} */ id) =>
    renames ? !scans.isDecoration(id) : scans.steady(id) >= 0;
  /** @type {Edit[]} */
  const edits = [];
  for (const gap of gaps) {
    for (let { from, newFrom } = gap; from < gap.to || newFrom < gap.newTo; ) {
      let [to, newTo] = [from, newFrom];
      while (to < gap.to && counts(old.lines[to])) to++;
      while (newTo < gap.newTo && counts(now.lines[newTo])) newTo++;
      if (from < to || newFrom < newTo) edits.push({ from, to, newFrom, newTo });
      [from, newFrom] = [Math.min(gap.to, to + 1), Math.min(gap.newTo, newTo + 1)];
    }
  }
  return { old, now, edits, partners: partnersOf(gaps, now.lines.length) };
}

/** @param {import("./comparison.js").Side} side @param {number} from @param {number} to @returns {Part} */
function partOf({ lines, units, starts }, from, to) {
  const [start, end] = [starts[from], starts[to]];
  return { lines: lines.subarray(start, end), units: units.subarray(start, end) };
}

/** @param {Run} run @param {Part[]} parts */
function alignExactly(run, ...parts) {
  const scans = run.scans();
  const [old, now] = parts.map(({ lines }) => Array.from(lines, (id) => scans.steady(id)));
  return match(old, now);
}

/** @param {Run} run @param {Part[]} parts */
function alignRenamed(run, ...parts) {
  const [old, now] = parts.map(({ lines, units }) => run.scans().tokens(lines, units));
  const partners = matchRenamed(old, now);
  if (!run.about.nestsByIndentation || gapsOf(partners, now.shapes.length).length) return partners;
  // Overlooking indentation must not hide that a statement left its loop.
  const [depths, newDepths] = parts.map(({ lines }) => depthsOf(run, lines));
  return partners.map((line) => (depths[line] === newDepths[line] ? line : -1));
}

/** @param {Run} run @param {Int32Array} lines */
function depthsOf(run, lines) {
  /** @type {number[]} */
  const open = [];
  return lines.map((id) => {
    const indent = run.line(id).search(/\S/);
    if (indent < 0) return 0;
    open.length = open.findLastIndex((outer) => outer < indent) + 1;
    return open.push(indent);
  });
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

// The difference between two lists: patience diff, with an exact table for the small gaps.

/**
 * Items `[from, to)` of the first list became `[newFrom, newTo)` of the second.
 * @typedef {{from: number, to: number, newFrom: number, newTo: number}} Edit
 */

const LARGEST_TABLE = 1_000_000;
const DEEPEST_SPLIT = 8;

/** @param {string[]} a @param {string[]} b */
export function diff(a, b) {
  /** @type {Edit[]} */
  const edits = [];
  compare(a, b, { from: 0, to: a.length, newFrom: 0, newTo: b.length }, 0, edits);
  return edits;
}

/** @param {string[]} a @param {string[]} b @param {Edit} gap @param {number} depth @param {Edit[]} edits */
function compare(a, b, { from, to, newFrom, newTo }, depth, edits) {
  for (; from < to && newFrom < newTo && a[from] === b[newFrom]; from++) newFrom++;
  for (; from < to && newFrom < newTo && a[to - 1] === b[newTo - 1]; to--) newTo--;
  const gap = { from, to, newFrom, newTo };
  const cells = (to - from) * (newTo - newFrom);
  let matches = cells > 1 && depth < DEEPEST_SPLIT ? uniqueMatches(a, b, gap) : [];
  if (!matches.length && cells > 1 && cells <= LARGEST_TABLE && depth <= DEEPEST_SPLIT) {
    matches = bestMatches(gap, (i, j) => Number(a[i] === b[j]));
  }
  if (!matches.length) {
    if (from < to || newFrom < newTo) edits.push(gap);
    return;
  }
  for (const [i, j] of [...matches, [to, newTo]]) {
    if (from < i || newFrom < j)
      compare(a, b, { from, to: i, newFrom, newTo: j }, depth + 1, edits);
    from = i + 1;
    newFrom = j + 1;
  }
}

/**
 * Returns the pairs, in order on both sides, whose scores add up to the most.
 * @param {Edit} gap
 * @param {(i: number, j: number) => number} score 0 for items that must not be paired.
 */
export function bestMatches({ from, to, newFrom, newTo }, score) {
  const stride = newTo - newFrom + 1;
  const best = new Float32Array((to - from + 1) * stride);
  const cell = (/** @type {number} */ i, /** @type {number} */ j) =>
    (i - from) * stride + j - newFrom;
  for (let i = to - 1; i >= from; i--) {
    for (let j = newTo - 1; j >= newFrom; j--) {
      const at = cell(i, j);
      best[at] = Math.max(best[at + 1], best[at + stride], best[at + stride + 1] + score(i, j));
    }
  }
  const matches = [];
  for (let i = from, j = newFrom; i < to && j < newTo; ) {
    const at = cell(i, j);
    if (best[at] === best[at + stride]) i++;
    else if (best[at] === best[at + 1]) j++;
    else matches.push([i++, j++]);
  }
  return matches;
}

/**
 * Returns the longest run, in the same order on both sides, of items that occur once in each.
 * @param {string[]} a @param {string[]} b @param {Edit} gap
 */
function uniqueMatches(a, b, { from, to, newFrom, newTo }) {
  const old = places(a, from, to);
  const now = places(b, newFrom, newTo);
  /** @typedef {{i: number, j: number, previous: Link | undefined}} Link */
  /** @type {Link[]} */
  const tails = [];
  for (let j = newFrom; j < newTo; j++) {
    const i = old.get(b[j]) ?? -1;
    if (i < 0 || now.get(b[j]) !== j) continue;
    let low = 0;
    for (let high = tails.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (tails[middle].i < i) low = middle + 1;
      else high = middle;
    }
    tails[low] = { i, j, previous: tails[low - 1] };
  }
  const matches = [];
  for (let link = tails.at(-1); link; link = link.previous) matches.push([link.i, link.j]);
  return matches.reverse();
}

/**
 * Maps each item to its index, or to -1 if it occurs more than once.
 * @param {string[]} items @param {number} from @param {number} to
 */
function places(items, from, to) {
  /** @type {Map<string, number>} */
  const found = new Map();
  for (let i = from; i < to; i++) found.set(items[i], found.has(items[i]) ? -1 : i);
  return found;
}

// Lines two lists up as the library's KeyDiff does, with the same limits and choices. A result
// gives, for each old item, the index of its partner among the new ones, or -1.

import { myers } from "./myers.js";

/**
 * Items `[from, to)` of the first list became `[newFrom, newTo)` of the second.
 * @typedef {{from: number, to: number, newFrom: number, newTo: number}} Edit
 */

/** @typedef {string | number} Key */

const DEEPEST_SPLIT = 8;
const BUDGET = 2_000_000;
const BUDGET_PER_KEY = 64;
const PIECE = 256;

/** @param {Key[]} a @param {Key[]} b */
export const diff = (a, b) => gapsOf(match(a, b), b.length);

/** @param {number} size */
export const none = (size) => new Int32Array(size).fill(-1);

/** @param {Key[]} a @param {Key[]} b */
export function match(a, b) {
  const partners = none(a.length);
  const gap = trim(a, b, all(a, b), partners);
  const [old, now] = [a.slice(gap.from, gap.to), b.slice(gap.newFrom, gap.newTo)];
  // Items that one side lacks are set aside.
  const ids = new Map(old.map((key, i) => [key, i]));
  const inNew = new Set(now);
  const oldIndex = [...old.keys()].filter((i) => inNew.has(old[i]));
  const newIndex = [...now.keys()].filter((j) => ids.has(now[j]));
  const found = matchShared(
    oldIndex.map((i) => ids.get(old[i]) ?? -1),
    newIndex.map((j) => ids.get(now[j]) ?? -1),
  );
  found.forEach((j, i) => {
    if (j >= 0) partners[gap.from + oldIndex[i]] = gap.newFrom + newIndex[j];
  });
  return partners;
}

/** Matches only items that occur once on each side. @param {Key[]} a @param {Key[]} b */
export function matchUnique(a, b) {
  const partners = none(a.length);
  for (const [i, j] of uniqueMatches(a, b, all(a, b))) partners[i] = j;
  return partners;
}

/** Returns the stretches between the partners. @param {Int32Array} partners @param {number} size */
export function gapsOf(partners, size) {
  /** @type {Edit[]} */
  const gaps = [];
  for (let [from, newFrom, to] = [0, 0, 0]; to <= partners.length; to++) {
    const newTo = partners[to] ?? size;
    if (newTo < 0) continue;
    if (from < to || newFrom < newTo) gaps.push({ from, to, newFrom, newTo });
    [from, newFrom] = [to + 1, newTo + 1];
  }
  return gaps;
}

/** @param {Key[]} a @param {Key[]} b */
const all = (a, b) => ({ from: 0, to: a.length, newFrom: 0, newTo: b.length });

/**
 * Pairs the common start and end of a gap, and returns what lies between them.
 * @param {Key[]} a @param {Key[]} b @param {Edit} gap @param {Int32Array} partners
 */
function trim(a, b, { from, to, newFrom, newTo }, partners) {
  while (from < to && newFrom < newTo && a[from] === b[newFrom]) partners[from++] = newFrom++;
  while (from < to && newFrom < newTo && a[to - 1] === b[newTo - 1]) partners[--to] = --newTo;
  return { from, to, newFrom, newTo };
}

/** Patience diff, which leaves the gaps between its anchors to Myers'. @param {number[]} a @param {number[]} b */
function matchShared(a, b) {
  const partners = none(a.length);
  const solve = (/** @type {Edit} */ gap, /** @type {number} */ budget) => {
    const size = gap.to - gap.from + gap.newTo - gap.newFrom;
    const pairs = myers(a, b, gap, budget + BUDGET_PER_KEY * size);
    if (pairs) partners.fill(-1, gap.from, gap.to);
    for (const [i, j] of pairs ?? []) partners[i] = j;
    return pairs !== null;
  };
  const compare = (/** @type {Edit} */ untrimmed, /** @type {number} */ depth) => {
    const gap = trim(a, b, untrimmed, partners);
    let { from, to, newFrom, newTo } = gap;
    if (from === to || newFrom === newTo) return;
    const anchors = depth < DEEPEST_SPLIT ? uniqueMatches(a, b, gap) : [];
    for (const [i, j] of anchors) {
      compare({ from, to: i, newFrom, newTo: j }, depth + 1);
      partners[i] = j;
      [from, newFrom] = [i + 1, j + 1];
    }
    if (anchors.length) compare({ from, to, newFrom, newTo }, depth + 1);
    else if (!solve(gap, BUDGET)) for (const piece of cut(gap)) solve(piece, BUDGET);
  };
  compare(all(a, b), 0);
  // One unique line that moved across many repeated ones is a bad anchor.
  const missed = partners.filter((partner) => partner < 0).length;
  if (missed > BUDGET_PER_KEY && 2 * missed > a.length) solve(all(a, b), 0);
  return partners;
}

/** @param {Edit} gap */
function cut({ from, to, newFrom, newTo }) {
  const length = Math.floor(Math.max(to - from, newTo - newFrom) / PIECE) + 1;
  const old = (/** @type {number} */ i) => from + Math.floor(((to - from) * i) / length);
  const now = (/** @type {number} */ i) => newFrom + Math.floor(((newTo - newFrom) * i) / length);
  return Array.from({ length }, (_, i) => ({
    from: old(i),
    to: old(i + 1),
    newFrom: now(i),
    newTo: now(i + 1),
  }));
}

/**
 * Returns the longest run, in the same order on both sides, of items that occur once in each.
 * @param {Key[]} a @param {Key[]} b @param {Edit} gap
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
 * @param {Key[]} items @param {number} from @param {number} to
 */
function places(items, from, to) {
  /** @type {Map<Key, number>} */
  const found = new Map();
  for (let i = from; i < to; i++) found.set(items[i], found.has(items[i]) ? -1 : i);
  return found;
}

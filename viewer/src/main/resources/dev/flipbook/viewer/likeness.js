// Finds which lines of an edit look alike, and what changed inside them.

import { diff } from "./diff.js";
import { LONGEST_COLOURED, tokenize } from "./syntax.js";

/** @typedef {import("./diff.js").Edit} Edit */
/** @typedef {import("./syntax.js").Token} Token */

const LEAST_LIKENESS = 0.4;
const MOST_PAIRINGS = 2500;

/**
 * Puts each removed line beside the added line that it most likely became.
 * @param {Edit} edit @param {(which: import("./comparison.js").Which, index: number) => string} line
 */
export function pairLines(edit, line) {
  const size = (edit.to - edit.from) * (edit.newTo - edit.newFrom);
  /** @type {Record<string, Set<string>[]>} */
  const { old, now } = { old: [], now: [] };
  const likeness = (/** @type {number} */ i, /** @type {number} */ j) => {
    old[i] ??= words(line("old", i));
    now[j] ??= words(line("now", j));
    return share(old[i], now[j]);
  };
  const alike = size > 1 && size <= MOST_PAIRINGS ? bestMatches(edit, likeness) : [];
  const paired = [];
  let i = edit.from;
  let j = edit.newFrom;
  for (const [nextI, nextJ] of [...alike, [edit.to, edit.newTo]]) {
    while (i < nextI || j < nextJ) paired.push([i < nextI ? i++ : -1, j < nextJ ? j++ : -1]);
    if (i < edit.to) paired.push([i++, j++]);
  }
  return paired;
}

/**
 * Returns the indices of the tokens that a line's twin lacks; none, if they have little in common.
 * @param {Token[]} tokens @param {string} twin @param {boolean} isOld
 */
export function editedTokens(tokens, twin, isOld) {
  const own = tokens.map((token) => token.text);
  const other = tokenize(twin).map((token) => token.text);
  /** @type {Set<number>} */
  const edited = new Set();
  if (!share(words(own.join("")), words(twin))) return edited;
  for (const edit of isOld ? diff(own, other) : diff(other, own)) {
    const [from, to] = isOld ? [edit.from, edit.to] : [edit.newFrom, edit.newTo];
    for (let i = from; i < to; i++) edited.add(i);
    if (to > from && edited.has(from - 2) && !own[from - 1].trim()) edited.add(from - 1);
  }
  return edited;
}

/** @param {string} line */
function words(line) {
  return new Set(line.slice(0, LONGEST_COLOURED).match(/[^\s,:()[\]{}]+/g));
}

/** @param {Set<string>} a @param {Set<string>} b */
function share(a, b) {
  let common = 0;
  for (const word of a) common += Number(b.has(word));
  const score = (2 * common) / (a.size + b.size);
  return score >= LEAST_LIKENESS ? score : 0;
}

/**
 * Returns the pairs, in order on both sides, whose scores add up to the most.
 * @param {Edit} gap
 * @param {(i: number, j: number) => number} score 0 for items that must not be paired.
 */
function bestMatches({ from, to, newFrom, newTo }, score) {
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
